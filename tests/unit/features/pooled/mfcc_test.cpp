#include "common/features/pooled/mfcc.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include "tests/support/signals.h"

namespace akin::testing {
namespace {

using ::testing::FloatNear;
using ::testing::Pointwise;

TEST(Mfcc, AgreesWithLibrosa) {
  // From librosa 1.0.0:
  //   t = np.arange(2 * 22050) / 22050
  //   y = sum(0.2 / k * np.sin(2 * np.pi * 110 * k * t) for k in range(1, 91)).astype(np.float32)
  //   S = librosa.feature.melspectrogram(y=y, sr=22050, n_mels=48, fmax=10000)
  //   librosa.feature.mfcc(S=librosa.power_to_db(S, top_db=None), n_mfcc=13)[:, 40]
  const std::vector<float> expected = {-16.02, 64.35, 7.67, 13.15, 5.78, 6.75, 3.34,
                                       3.61,   1.88,  2.16, 1.24,  1.46, 0.69};
  Signal sawtooth = silence(2);
  for (int k = 1; k <= 90; ++k) mix_into(sawtooth, sine(110 * k, 2, 0.2F / k));

  const Matrix actual = mfcc(frames_of(sawtooth).bands.read(40, 1), expected.size());
  EXPECT_THAT(std::vector(actual.values().begin(), actual.values().end()),
              Pointwise(FloatNear(0.02F), expected));
}

TEST(Mfcc, OfAFlatSpectrumHoldsOnlyItsLevel) {
  const Matrix cepstrum = mfcc(Matrix(std::vector<float>(mel_bands, 3), mel_bands), mel_bands);
  EXPECT_NEAR(cepstrum(0, 0), 3 * std::sqrt(mel_bands), 1e-4);
  for (const float value : cepstrum.row(0).subspan(1)) EXPECT_NEAR(value, 0, 1e-4);
}

}  // namespace
}  // namespace akin::testing
