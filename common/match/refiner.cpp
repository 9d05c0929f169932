#include "common/match/refiner.h"

#include <algorithm>

namespace akin {
namespace {

constexpr float chance_prominence = 2.5F;
constexpr float certain_prominence = 5;

}  // namespace

Refinement Refiner::refine(const Harmony& candidate) {
  const BeatPeak peak = correlator_.correlate(candidate);
  if (peak.prominence <= chance_prominence) return {};
  const float lift =
      (peak.prominence - chance_prominence) / (certain_prominence - chance_prominence);
  return {.lift = std::min(lift, 0.95F), .passage = peak.passage};
}

}  // namespace akin
