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
/// first, whether or not they are close enough to be versions. The seed itself is left out: its
/// track, and any with its path and its audio. Its copies are not.
std::vector<Match> find_versions(View& view, const Seed& seed, const VersionOptions& options);

/// Sets the `finding` of each match that answers one of `seeds`, as `find_versions` would, and
/// gives a version its passages. In a large catalogue, it passes over the matches whose beats do
/// not suggest their seed's music.
void mark_versions(View& view, std::span<const Seed> seeds, std::span<Match> matches);

}  // namespace akin
