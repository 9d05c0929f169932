#include "common/match/refiner.h"

#include <cmath>

#include "common/match/loop.h"

namespace akin {
namespace {

/// Fewer than one unrelated pair in a thousand has a peak more prominent than this.
constexpr float chance_prominence = 2.2F;

/// Each such rise in prominence takes the lift 63% of the rest of the way to 1.
constexpr float prominence_scale = 1.5F;

}  // namespace

Refinement Refiner::refine(const Harmony& candidate) {
  const auto [prominence, passage, path] = correlator_.correlate(candidate);
  if (prominence <= chance_prominence ||
      share_only_a_loop(*seed_, candidate, path, passage.semitones)) {
    return {};
  }
  return {.lift = 1 - std::exp((chance_prominence - prominence) / prominence_scale),
          .passage = passage};
}

}  // namespace akin
