#include "common/search/similar.h"

#include <algorithm>

#include "common/search/copies.h"

namespace akin {
namespace {

/// Outside audio cannot be told from an indexed file with the same packets, so the first such track
/// counts as the seed itself.
std::vector<Row> rows_of_itself(Catalog& catalog, const Seed& seed) {
  if (seed.track.row != 0) return {seed.track.row};
  std::vector<Row> rows = find_by_audio(catalog, seed.track.audio_hash);
  rows.resize(std::min<std::size_t>(rows.size(), 1));
  return rows;
}

}  // namespace

RowFilter without_seeds(View& view, std::span<const Seed> seeds, const SimilarOptions& options) {
  RowFilter filter = without_seed_groups(view, seeds, options.variety, options.filter);
  for (const std::span<const Seed> list : {seeds, options.avoided}) {
    for (const Seed& seed : list) {
      if (!options.keep_members || list.data() != seeds.data()) filter.exclude(seed.members);
      filter.exclude(options.variety.keep_duplicates ? rows_of_itself(view.catalog, seed)
                                                     : kin_of(view, seed, Kin::relatives));
    }
  }
  return filter;
}

SimilarTracks::SimilarTracks(View& view, std::span<const Seed> seeds, const SimilarOptions& options)
    : filter_(without_seeds(view, seeds, options)),
      turns_(seeds),
      has_min_score_(options.min_score > 0) {
  rankings_.reserve(seeds.size());
  for (const Seed& seed : seeds) {
    rankings_.emplace_back(view, seed, filter_,
                           Ranking::Options{options.refine, options.avoided, options.min_score});
  }
}

std::optional<Match> SimilarTracks::next(Variety& variety) {
  while (const std::optional<std::size_t> turn = turns_.next()) {
    if (std::optional<Match> match = rankings_[*turn].next_admitted(variety)) {
      match->seed = *turn;
      return match;
    }
    if (!has_min_score_) break;  // Every ranking holds the same tracks, so none has any left.
    turns_.retire(*turn);
  }
  return std::nullopt;
}

std::vector<Match> find_similar(View& view, std::span<const Seed> seeds,
                                const SimilarOptions& options) {
  SimilarTracks tracks(view, seeds, options);
  Variety variety(view, options.variety);
  std::vector<Match> matches;
  for (std::size_t place = 0; place < options.offset + options.count; ++place) {
    std::optional<Match> match = tracks.next(variety);
    if (!match) break;
    if (place >= options.offset) matches.push_back(std::move(*match));
  }
  if (seeds.size() == 1) std::ranges::stable_sort(matches, std::greater(), &Match::score);
  return matches;
}

}  // namespace akin
