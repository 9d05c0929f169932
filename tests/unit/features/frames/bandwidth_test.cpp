#include "common/features/frames/bandwidth.h"

#include <gtest/gtest.h>
#include <ranges>

#include "tests/support/signals.h"

namespace akin::testing {
namespace {

float bandwidth_of(std::span<const float> signal, int rate_hz, std::size_t piece) {
  BandwidthMeter meter;
  for (const auto samples : signal | std::views::chunk(piece)) meter.push(samples, rate_hz);
  return meter.bandwidth_hz();
}

TEST(BandwidthMeter, FindsWhereTheTrebleEndsHoweverTheSamplesCome) {
  constexpr int rate_hz = 44100;
  Signal cut_off = noise(3, 1, 1e-4F, rate_hz);
  for (int hz = 100; hz <= 12'000; hz += 70) mix_into(cut_off, sine(hz, 3, 0.005F, rate_hz));
  for (const std::size_t piece : {100, 1152, 200'000})
    EXPECT_NEAR(bandwidth_of(cut_off, rate_hz, piece), 12'000, 300);
  EXPECT_EQ(bandwidth_of(noise(3, 1, 0.1F, rate_hz), rate_hz, 1152), 20'000);
  EXPECT_EQ(bandwidth_of(noise(3, 1, 0.1F, 16'000), 16'000, 1152), 8000);
}

}  // namespace
}  // namespace akin::testing
