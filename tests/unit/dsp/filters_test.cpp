#include <gtest/gtest.h>

#include <numbers>

#include "common/core/parallel.h"
#include "common/dsp/decimator.h"
#include "common/dsp/fft.h"
#include "common/dsp/filter_bank.h"
#include "common/dsp/kernels.h"
#include "common/dsp/power_spectrum.h"
#include "common/dsp/window.h"
#include "tests/support/signals.h"

namespace akin::testing {
namespace {

Signal halved(const Signal& signal, std::size_t piece) {
  Decimator decimator;
  Signal output;
  const auto keep = [&](std::span<const float> part) { output.append_range(part); };
  for (std::size_t i = 0; i < signal.size(); i += piece) {
    keep(decimator.push(std::span(signal).subspan(i, std::min(piece, signal.size() - i))));
  }
  keep(decimator.finish());
  return output;
}

TEST(Decimator, PassesNineKilohertzInPlace) {
  const Signal expected = sine(9000, 1, 1, 22050);
  for (const std::size_t piece : {7, 1152, 44100}) {
    const Signal output = halved(sine(9000, 1, 1, 44100), piece);
    ASSERT_EQ(output.size(), expected.size());
    for (std::size_t i = 100; i < 22000; i += 13) EXPECT_NEAR(output[i], expected[i], 2e-3);
  }
}

TEST(Decimator, KeepsAliasesSixtyDecibelsDown) {
  for (const double hz : {12100, 15000, 21000}) {
    const Signal output = halved(sine(hz, 1, 1, 44100), 1152);
    EXPECT_LT(root_mean_square(std::span(output).subspan(100, 21000)), 1e-3 / std::numbers::sqrt2);
  }
}

TEST(RealFft, PutsAWholeNumberOfCyclesInOneBin) {
  RealFft fft(64);
  std::ranges::copy(sine(5, 1, 1, 64), fft.signal().begin());
  fft.forward();
  for (std::size_t bin = 0; bin < fft.spectrum().size(); ++bin) {
    EXPECT_NEAR(std::abs(fft.spectrum()[bin]), bin == 5 ? 32 : 0, 1e-4);
  }
}

TEST(RealFft, AnyKindsOfTransformCanBePlannedAtOnce) {
  parallel_for(
      400,
      [](std::size_t i) {
        RealFft fft(100 + i);
        fft.signal()[1] = 1;
        fft.forward();
        ComplexFft(100 + i).forward();
        fft.inverse();
        EXPECT_NEAR(fft.signal()[1], 100 + i, 1e-2);
      },
      8);
}

TEST(PowerSpectrum, MatchesThePlainTransform) {
  for (const int size : {12, 2048}) {
    const Signal samples = noise(1, 1, 1, size);
    RealFft fft(size);
    multiply(samples, hann_window(size), fft.signal());
    fft.forward();
    Signal power(size / 2 + 1);
    PowerSpectrum(size).compute(samples, power);
    for (std::size_t bin = 0; bin < power.size(); ++bin) {
      EXPECT_NEAR(std::sqrt(power[bin]), std::abs(fft.spectrum()[bin]), 1e-4) << bin;
    }
  }
}

TEST(FilterBank, MatchesTheDenseProduct) {
  const Matrix weights = mel_weights(48, 11025, 2048, 22050);
  const Signal spectrum = noise(1, 1, 1, 1025);
  Signal bands(48);
  FilterBank(weights).apply(spectrum, bands);
  for (std::size_t i = 0; i < 48; ++i) EXPECT_NEAR(bands[i], dot(weights.row(i), spectrum), 1e-6);
}

}  // namespace
}  // namespace akin::testing
