#include "common/search/turns.h"

#include <algorithm>
#include <tuple>

#include "common/dsp/kernels.h"
#include "common/snapshot/space.h"

namespace akin {
namespace {

constexpr double rounding_error = 1e-9;

}  // namespace

Turns::Turns(std::span<const Seed> seeds) : seeds_(seeds), standings_(seeds.size()) {
  if (seeds.empty()) return;
  const double heaviest = std::ranges::max_element(seeds, {}, &Seed::weight)->weight;
  double total = 0;  // In units of the heaviest, so that it cannot overflow.
  for (const Seed& seed : seeds) total += seed.weight / heaviest;
  Point mean{std::vector<float>(seeds.front().required_point().vector.size())};
  for (std::size_t i = 0; i < seeds.size(); ++i) {
    const double share = standings_[i].share = seeds[i].weight / heaviest / total;
    add_scaled(mean.vector, seeds[i].required_point().vector, share);
    mean.offset += share * seeds[i].required_point().offset;
  }
  for (std::size_t i = 0; i < seeds.size(); ++i)
    standings_[i].to_all = affinity(seeds[i].required_point(), mean);
}

std::optional<std::size_t> Turns::next() {
  ++turns_;
  const auto claim = [&](const Standing& standing) {
    const double owed = standing.share * turns_ - standing.turns;
    return std::tuple(!standing.is_retired, owed > 1 - rounding_error, owed > rounding_error,
                      standing.to_all - standing.to_served / turns_);
  };
  const auto chosen = std::ranges::max_element(standings_, {}, claim);
  if (chosen == standings_.end() || chosen->is_retired) return std::nullopt;
  ++chosen->turns;
  const std::size_t seed = chosen - standings_.begin();
  for (std::size_t i = 0; i < seeds_.size(); ++i) {
    standings_[i].to_served += affinity(seeds_[i].required_point(), seeds_[seed].required_point());
  }
  return seed;
}

}  // namespace akin
