#include "common/search/ranking.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "common/catalog/fingerprints.h"
#include "common/match/refiner.h"
#include "common/search/track_screen.h"
#include "common/snapshot/snapshot.h"

namespace akin {
namespace {

/// To steer is to choose among more tracks than the very nearest.
constexpr std::size_t steering_depth = 300;

/// The usual ten, with some to stand in for copies of one recording.
constexpr std::size_t first_depth = 16;

/// A limit gives way after holding back this many, or a large library of one artist would be read
/// whole.
constexpr std::size_t max_held_back = 2000;

/// Each further search takes this many times as many as all before it.
constexpr std::size_t growth = 4;

}  // namespace

float share_kept(std::span<const Seed> avoided, const std::function<float(const Seed&)>& likeness) {
  float kept = 1;
  for (const Seed& seed : avoided)
    kept = std::min<float>(kept, std::pow(1 - likeness(seed), seed.weight));
  return kept;
}

Ranking::Ranking(View& view, const Seed& seed, const RowFilter& filter, const Options& options)
    : view_(view), seed_(seed), filter_(filter), options_(options) {}

std::optional<Match> Ranking::next_admitted(Variety& variety) {
  while (true) {
    while (waiting_.empty() && !exhausted_) fetch();
    if (waiting_.empty() || held_back_.size() >= max_held_back) {
      std::optional<Match> match = take_held_back(variety);
      if (match || waiting_.empty()) return match;
    }
    Match match = std::move(waiting_.front());
    waiting_.pop_front();
    if (variety.admit(match.row)) return match;
    if (variety.count_if_held_back(match.row)) held_back_.push_back(std::move(match));
  }
}

/// The best of those whose artists have had the fewest tracks.
std::optional<Match> Ranking::take_held_back(Variety& variety) {
  std::erase_if(held_back_,
                [&](const Match& match) { return !variety.count_if_held_back(match.row); });
  const auto fairest = std::ranges::min_element(
      held_back_, {}, [&](const Match& match) { return variety.count_if_held_back(match.row); });
  if (fairest == held_back_.end()) return std::nullopt;
  variety.take(fairest->row);
  return *fairest;
}

void Ranking::fetch() {
  const bool is_first = fetched_.empty();
  const std::size_t count = !is_first                   ? growth * fetched_.size()
                            : !options_.avoided.empty() ? steering_depth
                            : options_.refine           ? refinement_depth
                                                        : first_depth;
  RowFilter unseen = filter_;
  unseen.exclude(fetched_);
  const std::vector<Neighbor> neighbors =
      view_.space.nearest(seed_.required_point(), count, std::move(unseen));
  exhausted_ = neighbors.size() < count;
  for (const auto& [row, affinity] : neighbors) {
    fetched_.push_back(row);
    waiting_.push_back({row, view_.space.score(affinity) * steering(row)});
  }
  std::ranges::stable_sort(waiting_, std::greater(), &Match::score);
  if (is_first && options_.refine && seed_.music) refine();
  std::erase_if(waiting_, [&](const Match& match) { return match.score < options_.min_score; });
  if (!exhausted_) exhausted_ = view_.space.score(neighbors.back().affinity) < options_.min_score;
}

float Ranking::steering(Row row) const {
  return share_kept(options_.avoided, [&](const Seed& avoided) {
    return view_.space.score(view_.space.affinity(avoided.required_point(), row));
  });
}

/// Lifts those among the first matches that play the same music as the seed.
void Ranking::refine() {
  const auto first = waiting_ | std::views::take(refinement_depth);
  const std::vector<Row> passing =
      screen_by_beats(view_, seed_.music->harmony,
                      first | std::views::transform(&Match::row) | std::ranges::to<std::vector>());
  std::optional<Refiner> refiner;
  for (Match& match : first) {
    match.was_screened = true;
    if (!std::ranges::contains(passing, match.row)) continue;
    const std::optional<Harmony> harmony = read_harmony(view_.catalog, match.row);
    if (!harmony) continue;
    if (!refiner) refiner.emplace(seed_.music->harmony);
    Refinement refinement = refiner->refine(*harmony);
    match.score += refinement.lift * (steering(match.row) - match.score);
    if (refinement.passage) match.passages.push_back(*refinement.passage);
    match.peak = std::move(refinement.peak);
  }
  std::ranges::stable_sort(waiting_, std::greater(), &Match::score);
}

}  // namespace akin
