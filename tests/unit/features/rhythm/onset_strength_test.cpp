#include "common/features/rhythm/onset_strength.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "tests/support/signals.h"

namespace akin::testing {
namespace {

/// Faint hiss, and a tone that swells in quickly at 2 s and holds.
Signal entry_of(double hz, float gain = 1) {
  constexpr std::size_t attack_samples = 500;
  Signal tone = sine(hz, 2, 0.5F * gain);
  for (std::size_t i = 0; i < attack_samples; ++i) tone[i] *= 1.0F * i / attack_samples;
  Signal signal = noise(3.5, 1, 0.005F * gain);
  mix_into(signal, tone, 2);
  return signal;
}

TEST(OnsetStrength, PeaksWhereASoundBegins) {
  const std::vector<float> overall = find_onset_strength(frames_of(entry_of(440))).overall;
  const auto peak = std::ranges::max_element(overall) - overall.begin();
  EXPECT_NEAR(peak / frames_per_second, 2, 0.03);
  EXPECT_GE(std::ranges::min(overall), 0);
}

TEST(OnsetStrength, KeepsRegistersApart) {
  const auto strongest_register = [](double hz) {
    const Matrix rises = find_onset_strength(frames_of(entry_of(hz))).by_register;
    return (std::ranges::max_element(rises.values()) - rises.values().begin()) / rises.columns();
  };
  EXPECT_EQ(strongest_register(100), 0);
  EXPECT_EQ(strongest_register(8000), onset_registers - 1);
}

TEST(OnsetStrength, IsTheSameAtAnyGain) {
  EXPECT_THAT(find_onset_strength(frames_of(entry_of(440, 0.1F))).overall,
              ::testing::Pointwise(::testing::FloatNear(0.05F),
                                   find_onset_strength(frames_of(entry_of(440))).overall));
}

}  // namespace
}  // namespace akin::testing
