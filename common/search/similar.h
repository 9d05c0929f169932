#pragma once

#include <span>
#include <vector>

#include "common/search/match.h"
#include "common/search/variety.h"

namespace akin {

struct SimilarOptions {
  std::size_t count = 10;
  bool refine = true;
  RowFilter filter;
  VarietyRules variety;
  std::span<const Seed> avoided;  ///< Tracks that sound like these lose score.
};

/// The tracks that sound most like `seeds`: `count` of them whenever that many are allowed, and
/// never a seed. For one seed they are best first. Several seeds take turns in proportion to their
/// weights, so that each of a listener's tastes gets its own tracks.
std::vector<Match> find_similar(View& view, std::span<const Seed> seeds,
                                const SimilarOptions& options);

/// The same, to go on from an answer that `variety` has already admitted some tracks to.
std::vector<Match> find_similar(View& view, std::span<const Seed> seeds,
                                const SimilarOptions& options, Variety& variety);

/// The options' filter, less the seeds, the avoided seeds, and what the rules leave out with them.
RowFilter without_seeds(View& view, std::span<const Seed> seeds, const SimilarOptions& options);

}  // namespace akin
