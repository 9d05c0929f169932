#include "common/match/evidence.h"

#include <algorithm>
#include <cmath>

namespace akin {
namespace {

// The two alignments largely agree by chance, so their weights add up to 1. The beat correlation
// adds something of its own: it rewards a steady beat-for-beat match, where they allow warping.
constexpr float whole_weight = 0.65F;
constexpr float closest_weight = 0.35F;
constexpr float beat_weight = 1;

/// About one query in twenty then finds a false version.
constexpr float threshold_margin = 2.4F;

float value_of(const PowerLaw& law, std::size_t seed_slices, std::size_t other_slices) {
  const auto [shorter, longer] = std::minmax(seed_slices, other_slices);
  return law.factor * std::pow(shorter, law.shorter_exponent) *
         std::pow(longer, law.longer_exponent);
}

}  // namespace

float alignment_evidence(const AlignmentKind& kind, float total, std::size_t seed_slices,
                         std::size_t other_slices) {
  return (total - value_of(kind.median, seed_slices, other_slices)) /
         value_of(kind.spread, seed_slices, other_slices);
}

float fused_evidence(float whole, float closest, float beat_prominence) {
  return whole_weight * whole + closest_weight * closest + beat_weight * beat_prominence;
}

float version_score(float evidence) {
  const float positive = std::max(evidence, 0.0F) + std::log1p(std::exp(-std::abs(evidence)));
  return positive / (positive + version_threshold(least_tracks));
}

float version_threshold(std::size_t tracks_searched) {
  return std::log(std::max(tracks_searched, least_tracks)) + threshold_margin;
}

}  // namespace akin
