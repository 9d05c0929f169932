#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "client/fetch/musicnn.h"
#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/pretrained/log_mel.h"
#include "tests/support/signals.h"

namespace akin::testing {
namespace {

using ::testing::FloatNear;
using ::testing::Pointwise;

const MelSettings settings = parse_manifest(musicnn_manifest()).mel;

/// A rising tone and a steady one, with clicks unless they would be out of band.
Signal test_signal(double rate_hz, bool clicks) {
  Signal signal(std::ceil(settings.window_samples() * rate_hz / 16'000));
  for (std::size_t i = 0; i < signal.size(); ++i) {
    const double t = i / rate_hz;
    const double turn = 2 * std::numbers::pi * t;
    signal[i] = 0.3 * std::sin(turn * (100 + 1200 * t)) + 0.05 * std::sin(turn * 440) +
                (clicks && i % 97 == 0 ? 0.01 : 0);
  }
  return signal;
}

std::vector<float> every(std::size_t step, const std::vector<float>& values) {
  return values | std::views::stride(step) | std::ranges::to<std::vector>();
}

// The values are from librosa 1.0.1, called as MusiCNN's `batch_data` calls it. That centres its
// frames, so its first is left out.
TEST(LogMel, AgreesWithTheFrontEndThatMusicnnWasPublishedWith) {
  const Matrix mel = LogMel(settings).of_resampled(test_signal(16'000, true));
  EXPECT_THAT(every(8, column_means(mel)),
              Pointwise(FloatNear(5e-4), {0.0431, 0.1524, 0.3065, 0.1591, 0.1725, 0.2148, 0.1726,
                                          0.1962, 0.2201, 0.2534, 0.2925, 0.3368}));
  EXPECT_THAT(every(31, column_means(transposed(mel))),
              Pointwise(FloatNear(5e-4), {0.5134, 0.4687, 0.3557, 0.3197, 0.2975, 0.2764, 0.2973}));
  EXPECT_NEAR(mel(100, 74), 5.1260, 5e-4);
}

TEST(LogMel, ResamplesToTheNetworksRate) {
  LogMel log_mel(settings);
  const Matrix direct = log_mel.of_resampled(test_signal(16'000, false));
  const Matrix resampled = log_mel.of_window(test_signal(sample_rate_hz, false));
  EXPECT_THAT(row_range(resampled, 2, 170).values(),
              Pointwise(FloatNear(0.005), row_range(direct, 2, 170).values()));
}

TEST(LogMel, RepeatsAShortSoundAndTakesNoneForSilence) {
  LogMel log_mel(settings);
  const Matrix mel = log_mel.of_window(sine(1000, 1));
  EXPECT_NEAR(sum(mel.row(170)), sum(mel.row(20)), 0.5);
  EXPECT_NEAR(sum(log_mel.of_window({}).values()), 0, 1e-3);
}

}  // namespace
}  // namespace akin::testing
