#include "common/match/evidence.h"

#include <algorithm>
#include <cmath>

namespace akin {
namespace {

// The two alignments largely agree by chance, so their weights add up to 1. The beat correlation
// adds something of its own: it rewards a steady beat-for-beat match, where they allow warping.
constexpr float whole_weight = 0.75F;
constexpr float closest_weight = 0.25F;
constexpr float beat_weight = 1;

/// Unrelated songs share chords more often than chords and a tune, so alignments count for this
/// much less if a melody is lacking.
constexpr float chords_alone_share = 0.8F;

// A pair loses this much evidence for each unit by which its doubling is above the usual.
constexpr float doubling_weight = 5.5F;
constexpr float usual_doubling = 0.35F;

// One voice speaks every sentence to much the same tune. So where neither track keeps to a tuning,
// only a share of the evidence counts, which still leaves plenty for two copies of one speech.
constexpr float untuned_clarity = 0.07F;
constexpr float tuned_clarity = 0.1F;
constexpr float untuned_share = 0.35F;

// The evidence of two 30 s clips whose witnesses all say 0. Chance has more room in longer tracks,
// which takes this much off for each factor of e in either length.
constexpr float clip_slices = 65;
constexpr float clip_evidence = 3.8F;
constexpr float shorter_discount = 0.85F;
constexpr float longer_discount = 0.4F;

// The `chance_of` the two thresholds.
constexpr float version_chance = 1 / 300.0F;
constexpr float possible_chance = 1 / 10.0F;

float log_of(std::size_t tracks_searched) {
  return std::log(std::max(tracks_searched, least_tracks));
}

float value_of(const PowerLaw& law, std::size_t seed_slices, std::size_t other_slices) {
  const auto [shorter, longer] = std::minmax(seed_slices, other_slices);
  return law.factor * std::pow(shorter, law.shorter_exponent) *
         std::pow(longer, law.longer_exponent);
}

float base_evidence(std::size_t seed_slices, std::size_t other_slices) {
  const auto [shorter, longer] = std::minmax(seed_slices, other_slices);
  const auto excess = [](std::size_t slices) {
    return std::log(std::max(slices / clip_slices, 1.0F));
  };
  return clip_evidence - shorter_discount * excess(shorter) - longer_discount * excess(longer);
}

float share_for_tuning(float clarity) {
  const float tuned = (clarity - untuned_clarity) / (tuned_clarity - untuned_clarity);
  return std::lerp(untuned_share, 1.0F, std::clamp(tuned, 0.0F, 1.0F));
}

}  // namespace

float alignment_evidence(const AlignmentKind& kind, float total, std::size_t seed_slices,
                         std::size_t other_slices) {
  return (total - value_of(kind.median, seed_slices, other_slices)) /
         value_of(kind.spread, seed_slices, other_slices);
}

float fused_evidence(const Witnesses& witnesses) {
  const float aligned = whole_weight * witnesses.whole + closest_weight * witnesses.closest;
  const float evidence = base_evidence(witnesses.seed_slices, witnesses.other_slices) +
                         aligned * (witnesses.tuning_clarity ? 1 : chords_alone_share) +
                         beat_weight * witnesses.beat_prominence -
                         doubling_weight * (witnesses.doubling - usual_doubling);
  return std::min(evidence, evidence * share_for_tuning(witnesses.tuning_clarity.value_or(1)));
}

float version_score(float evidence) {
  const float positive = std::max(evidence, 0.0F) + std::log1p(std::exp(-std::abs(evidence)));
  return positive / (positive + version_threshold(least_tracks));
}

double chance_of(float evidence, std::size_t tracks_searched) {
  return -std::expm1(-std::exp(static_cast<double>(log_of(tracks_searched)) - evidence));
}

float version_threshold(std::size_t tracks_searched) {
  return log_of(tracks_searched) - std::log(version_chance);
}

float possible_threshold(std::size_t tracks_searched) {
  return log_of(tracks_searched) - std::log(possible_chance);
}

}  // namespace akin
