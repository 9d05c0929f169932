#include "common/dsp/correlation.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <vector>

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
