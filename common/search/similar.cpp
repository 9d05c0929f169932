#include "common/search/similar.h"

#include <algorithm>

#include "common/catalog/fingerprints.h"
#include "common/catalog/tracks.h"
#include "common/match/refiner.h"
#include "common/search/snapshot.h"

namespace akin {
namespace {

/// Lifts those among the first matches that play the same music as the seed.
void refine(View& view, const Seed& seed, std::vector<Match>& matches) {
  Refiner refiner(seed.harmony);
  for (Match& match : std::span(matches).first(std::min(refinement_depth, matches.size()))) {
    const Refinement refinement = refiner.refine(read_harmony(view.catalog, match.row));
    match.score += refinement.lift * (1 - match.score);
    if (refinement.passage) match.passages.push_back(*refinement.passage);
  }
  std::ranges::stable_sort(matches, std::greater(), &Match::score);
}

}  // namespace

std::vector<Match> find_similar(View& view, const Seed& seed, const SimilarOptions& options) {
  const std::vector<Row> copies = find_by_audio(view.catalog, seed.audio_hash);
  const auto is_allowed = [&](Row row) {
    return !std::ranges::binary_search(copies, row) && (!options.filter || options.filter(row));
  };
  const std::size_t depth = std::max(options.count, options.refine ? refinement_depth : 0);

  std::vector<Match> matches;
  for (const auto& [row, affinity] : view.snapshot.nearest(seed.point, depth, is_allowed)) {
    matches.push_back({row, view.snapshot.model().score(affinity)});
  }
  if (options.refine) refine(view, seed, matches);
  matches.resize(std::min(options.count, matches.size()));
  return matches;
}

}  // namespace akin
