#pragma once

#include <span>
#include <vector>

#include "common/search/similar.h"

// Both kinds of playlist hold `options.count` tracks if that many are allowed. A seed that is in
// the catalogue takes its place in the list, unless the filter or the rules keep it out.

namespace akin {

/// The first seed, then tracks like the seeds, each followed by the closest of those left.
std::vector<Row> make_radio(View& view, std::span<const Seed> seeds, const SimilarOptions& options);

/// `from`, then the tracks nearest to even steps along the way, then `to`.
std::vector<Row> make_path(View& view, const Seed& from, const Seed& to,
                           const SimilarOptions& options);

}  // namespace akin
