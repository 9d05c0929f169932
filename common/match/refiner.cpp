#include "common/match/refiner.h"

#include <cmath>
#include <vector>

#include "common/match/loop.h"

namespace akin {
namespace {

/// Fewer than one unrelated pair in a thousand has a peak more prominent than this.
constexpr float chance_prominence = 2.8F;

/// Each such rise in prominence takes the lift 63% of the rest of the way to 1.
constexpr float prominence_scale = 1.5F;

/// The slices that `passage` pairs, if both tracks keep a steady tempo.
std::vector<Cell> straight_path(const Passage& passage, const Harmony& seed, const Harmony& other) {
  const double seed_first = (passage.seed_start_seconds - seed.start_seconds) / slice_seconds;
  const double first = (passage.start_seconds - other.start_seconds) / slice_seconds;
  std::vector<Cell> path;
  for (double step = 0; step < passage.length_seconds / slice_seconds; ++step) {
    const Cell cell{static_cast<std::size_t>(std::lround(seed_first + step * passage.tempo_ratio)),
                    static_cast<std::size_t>(std::lround(first + step))};
    if (cell.a >= seed.chroma.rows() || cell.b >= other.chroma.rows()) break;
    path.push_back(cell);
  }
  return path;
}

}  // namespace

Refinement Refiner::refine(const Harmony& candidate) {
  const auto [prominence, passage] = correlator_.correlate(candidate);
  if (prominence <= chance_prominence ||
      share_only_a_loop(*seed_, candidate, straight_path(passage, *seed_, candidate),
                        passage.semitones)) {
    return {};
  }
  return {.lift = 1 - std::exp((chance_prominence - prominence) / prominence_scale),
          .passage = passage};
}

}  // namespace akin
