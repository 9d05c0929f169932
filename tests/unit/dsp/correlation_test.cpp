#include "common/dsp/correlation.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <vector>

#include "common/dsp/circle_fft.h"
#include "common/dsp/fft.h"

namespace akin {
namespace {

TEST(Correlation, PeaksAtTheShiftInBothDimensions) {
  constexpr std::size_t size = 48;
  RealFft fft(size, 12);
  fft.signal()[2 * size + 5] = 3;
  fft.forward();
  const std::vector first(fft.spectrum().begin(), fft.spectrum().end());
  std::ranges::fill(fft.signal(), 0);
  fft.signal()[9 * size + 25] = 2;
  fft.forward();
  multiply_conjugate(fft.spectrum(), first);
  fft.inverse();
  EXPECT_EQ(index_of_largest(fft.signal()), 7 * size + 20);
  EXPECT_NEAR(fft.signal()[7 * size + 20], 6 * 12 * size, 0.01);
}

TEST(CircleFft, AgreesWithTheGeneralTransformAndUndoesItself) {
  EXPECT_TRUE(rc::check([] {
    const std::size_t size = *rc::gen::inRange(1, 40);
    CircleFft circle(size);
    RealFft general(size, CircleFft::rows);
    for (std::size_t i = 0; i < 11 * size; ++i) {
      general.signal()[i] = *rc::gen::inRange(-3, 4);
      general.signal()[11 * size + i % size] -= general.signal()[i];
    }
    std::ranges::copy(general.signal(), circle.signal().begin());
    circle.forward();
    general.forward();
    const std::size_t harmonic = *rc::gen::inRange(1, 7);
    for (std::size_t bin = 0; bin <= size / 2; ++bin) {
      RC_ASSERT(std::abs(circle.spectrum()[(harmonic - 1) * size + bin] -
                         general.spectrum()[harmonic * (size / 2 + 1) + bin]) < 1e-3);
    }
    circle.inverse();
    for (std::size_t i = 0; i < 12 * size; ++i) {
      RC_ASSERT(std::abs(circle.signal()[i] / (12 * size) - general.signal()[i]) < 1e-4);
    }
  }));
}

TEST(Correlation, FlatteningTakesTheRootOfEachMagnitudeAndKeepsItsPhase) {
  std::vector spectrum(21, std::polar(16.0F, 1.0F));
  flatten_halfway(spectrum, 1e-6F);
  for (const auto bin : spectrum) EXPECT_NEAR(std::abs(bin - std::polar(4.0F, 1.0F)), 0, 1e-4);
}

TEST(Correlation, FindsTheFirstOfTheLargestValues) {
  EXPECT_TRUE(rc::check([](const std::vector<std::int8_t>& numbers) {
    RC_PRE(!numbers.empty());
    const std::vector<float> values(numbers.begin(), numbers.end());
    RC_ASSERT(&values[index_of_largest(values)] == &*std::ranges::max_element(values));
  }));
}

TEST(FastFftSize, IsAPowerOfTwoOrThreeQuartersOfOne) {
  EXPECT_EQ(fast_fft_size(2), 2);
  EXPECT_EQ(fast_fft_size(96), 96);
  EXPECT_EQ(fast_fft_size(97), 128);
  EXPECT_EQ(fast_fft_size(129), 192);
}

}  // namespace
}  // namespace akin
