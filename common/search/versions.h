#pragma once

#include <span>
#include <vector>

#include "common/search/match.h"
#include "common/search/variety.h"

namespace akin {

struct VersionOptions {
  std::size_t count = 10;
  RowFilter filter;
  VarietyRules variety;
};

/// The tracks that come closest to playing the same music as `seed`, in whole or in part, best
/// first, whether or not they are close enough to be versions. The seed itself and files with the
/// very same audio are left out; other copies of it are not, since an excerpt's source is one.
std::vector<Match> find_versions(View& view, const Seed& seed, const VersionOptions& options);

/// Sets `is_version` on each match that answers one of `seeds`, as `find_versions` would, and gives
/// a version its passages if it has none.
void mark_versions(View& view, std::span<const Seed> seeds, std::span<Match> matches);

}  // namespace akin
