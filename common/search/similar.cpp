#include "common/search/similar.h"

#include <algorithm>
#include <limits>

#include "common/dsp/kernels.h"
#include "common/search/copies.h"
#include "common/search/ranking.h"

namespace akin {
namespace {

/// Decides whose turn it is by Sainte-Laguë's method, as seats are shared among parties. A tie goes
/// to the seed least like those already served, so a short answer to many seeds spans them all.
class Turns {
 public:
  explicit Turns(std::span<const Seed> seeds)
      : seeds_(seeds),
        taken_(seeds.size()),
        closeness_(seeds.size(), std::numeric_limits<float>::lowest()) {}

  std::size_t next() {
    const auto claim = [&](std::size_t i) {
      return std::pair(seeds_[i].weight / (2 * taken_[i] + 1), -closeness_[i]);
    };
    std::size_t chosen = 0;
    for (std::size_t i = 1; i < seeds_.size(); ++i) {
      if (claim(i) > claim(chosen)) chosen = i;
    }
    if (taken_[chosen]++ == 0) note_served(seeds_[chosen].required_point());
    return chosen;
  }

 private:
  void note_served(const Point& served) {
    for (std::size_t i = 0; i < seeds_.size(); ++i) {
      const Point& point = seeds_[i].required_point();
      closeness_[i] =
          std::max(closeness_[i], dot(point.vector, served.vector) - point.offset - served.offset);
    }
  }

  std::span<const Seed> seeds_;
  std::vector<std::size_t> taken_;
  std::vector<float> closeness_;
};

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
  RowFilter filter = without_relatives(view, seeds, options.variety, options.filter);
  for (const std::span<const Seed> list : {seeds, options.avoided}) {
    for (const Seed& seed : list) {
      filter.exclude(options.variety.keep_duplicates ? rows_of_itself(view.catalog, seed)
                                                     : kin_of(view, seed, Kin::relatives));
    }
  }
  return filter;
}

std::vector<Match> find_similar(View& view, std::span<const Seed> seeds,
                                const SimilarOptions& options) {
  Variety variety(view, options.variety);
  return find_similar(view, seeds, options, variety);
}

std::vector<Match> find_similar(View& view, std::span<const Seed> seeds,
                                const SimilarOptions& options, Variety& variety) {
  const RowFilter filter = without_seeds(view, seeds, options);
  std::vector<Ranking> rankings;
  rankings.reserve(seeds.size());
  for (const Seed& seed : seeds) {
    rankings.emplace_back(
        view, seed, filter,
        Ranking::Options{options.count / seeds.size(), options.refine, options.avoided});
  }

  Turns turns(seeds);
  std::vector<Match> matches;
  while (matches.size() < options.count) {
    const std::size_t turn = turns.next();
    std::optional<Match> match = rankings[turn].next_admitted(variety);
    if (!match) break;  // Every ranking holds the same tracks, so none has any left.
    match->seed = turn;
    matches.push_back(std::move(*match));
  }
  if (seeds.size() == 1) std::ranges::stable_sort(matches, std::greater(), &Match::score);
  return matches;
}

}  // namespace akin
