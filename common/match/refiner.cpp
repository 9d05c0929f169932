#include "common/match/refiner.h"

#include <cmath>

#include "common/match/loop.h"

namespace akin {
namespace {

/// Fewer than one unrelated pair in a thousand has a peak more prominent than this.
constexpr float chance_prominence = 2.2F;

/// A peak this far above that gets a lift of 63%. The lift starts slowly, so that a peak barely
/// above chance does not reorder close neighbours.
constexpr float prominence_scale = 1.8F;

}  // namespace

Refinement Refiner::refine(const Harmony& candidate) {
  Refinement found{.peak = correlator_.correlate(candidate)};
  const auto& [prominence, passage, path] = found.peak;
  if (prominence > chance_prominence &&
      !share_only_a_loop(*seed_, candidate, path, passage.semitones)) {
    const float excess = (prominence - chance_prominence) / prominence_scale;
    found.lift = 1 - std::exp(-excess * excess);
    found.passage = passage;
  }
  return found;
}

}  // namespace akin
