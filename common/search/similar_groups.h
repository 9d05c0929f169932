#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "common/search/similar.h"

namespace akin {

enum class Grouping : std::uint8_t { artist, album };

/// As `find_similar`, for artists or albums, and never the seeds' own. Each is scored by the one of
/// its clusters that is most like the seed, and only its tracks that pass the filter count.
std::vector<Match> find_similar_groups(View& view, std::span<const Seed> seeds,
                                       const SimilarOptions& options, Grouping grouping);

}  // namespace akin
