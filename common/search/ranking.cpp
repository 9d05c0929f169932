#include "common/search/ranking.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "common/catalog/fingerprints.h"
#include "common/match/refiner.h"
#include "common/snapshot/snapshot.h"

namespace akin {
namespace {

/// To steer is to choose among more tracks than the very nearest.
constexpr std::size_t steering_depth = 300;

/// Beyond those expected, to stand in for copies of one recording.
constexpr std::size_t spare = 5;

/// Each further search takes this many times as many as all before it.
constexpr std::size_t growth = 4;

}  // namespace

Ranking::Ranking(View& view, const Seed& seed, const RowFilter& filter, const Options& options)
    : view_(view), seed_(seed), filter_(filter), options_(options) {}

std::optional<Match> Ranking::next_admitted(Variety& variety) {
  while (true) {
    if (waiting_.empty() && !exhausted_) fetch();
    if (waiting_.empty()) return std::nullopt;
    Match match = std::move(waiting_.front());
    waiting_.pop_front();
    if (variety.admit(match.row)) return match;
  }
}

void Ranking::fetch() {
  const bool is_first = fetched_.empty();
  const std::size_t count =
      is_first ? std::max({options_.expected + spare, options_.refine ? refinement_depth : 0,
                           options_.avoided.empty() ? 0 : steering_depth})
               : growth * fetched_.size();
  RowFilter unseen = filter_;
  unseen.exclude(fetched_);
  const std::vector<Neighbor> neighbors =
      view_.snapshot.nearest(seed_.required_point(), count, std::move(unseen));
  exhausted_ = neighbors.size() < count;
  for (const auto& [row, affinity] : neighbors) {
    fetched_.push_back(row);
    waiting_.push_back({row, view_.snapshot.model().score(affinity) * steering(row)});
  }
  std::ranges::stable_sort(waiting_, std::greater(), &Match::score);
  if (is_first && options_.refine && seed_.music) refine();
}

/// The share of its score that a track keeps, given the avoided seed that it is most like.
float Ranking::steering(Row row) const {
  float kept = 1;
  for (const Seed& avoided : options_.avoided) {
    const float likeness =
        view_.snapshot.model().score(view_.snapshot.affinity(avoided.required_point(), row));
    kept = std::min<float>(kept, std::pow(1 - likeness, avoided.weight));
  }
  return kept;
}

/// Lifts those among the first matches that play the same music as the seed.
void Ranking::refine() {
  Refiner refiner(seed_.music->harmony);
  for (Match& match : waiting_ | std::views::take(refinement_depth)) {
    const std::optional<Harmony> harmony = read_harmony(view_.catalog, match.row);
    if (!harmony) continue;
    Refinement refinement = refiner.refine(*harmony);
    match.score += refinement.lift * (steering(match.row) - match.score);
    if (refinement.passage) match.passages.push_back(*refinement.passage);
    match.peak = std::move(refinement.peak);
  }
  std::ranges::stable_sort(waiting_, std::greater(), &Match::score);
}

}  // namespace akin
