#pragma once

#include <span>
#include <vector>

#include "common/search/match.h"
#include "common/search/ranking.h"
#include "common/search/turns.h"
#include "common/search/variety.h"

namespace akin {

struct SimilarOptions {
  std::size_t count = 10;
  bool refine = true;
  RowFilter filter;
  VarietyRules variety;
  std::span<const Seed> avoided;  ///< Tracks that sound like these lose score.
  float min_score = 0;
  std::size_t offset = 0;  ///< How many matches to pass over first, for a later page.
  bool keep_members =
      false;  ///< Whether the tracks of an artist or album that is a seed may be matches.
};

/// The tracks that sound most like `seeds`: `count` of them whenever that many are allowed, and
/// never a seed. For one seed they are best first. Several seeds take turns in proportion to their
/// weights, so that each of a listener's tastes gets its own tracks.
std::vector<Match> find_similar(View& view, std::span<const Seed> seeds,
                                const SimilarOptions& options);

/// The same matches one at a time, whatever the options' count. Its arguments must outlive it.
class SimilarTracks {
 public:
  SimilarTracks(View& view, std::span<const Seed> seeds, const SimilarOptions& options);
  SimilarTracks(const SimilarTracks&) = delete;
  SimilarTracks& operator=(const SimilarTracks&) = delete;

  /// The next that `variety` admits, or nothing when none is left.
  std::optional<Match> next(Variety& variety);

 private:
  RowFilter filter_;
  std::vector<Ranking> rankings_;
  Turns turns_;
  bool has_min_score_;
};

/// The options' filter, less the seeds, the avoided seeds, and what the rules leave out with them.
RowFilter without_seeds(View& view, std::span<const Seed> seeds, const SimilarOptions& options);

}  // namespace akin
