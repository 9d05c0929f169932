#include "common/dsp/statistics.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <cmath>

namespace akin {
namespace {

using ::testing::ElementsAre;
using ::testing::FloatNear;

TEST(Statistics, InterpolatesTheQuantilesOfEachColumn) {
  const Matrix table({3, 10, 1, 30, 2, 20}, 2);
  EXPECT_THAT(column_quantiles(table, std::array{0.0F, 0.25F, 1.0F}),
              ElementsAre(1, 1.5, 3, 10, 15, 30));
}

TEST(Statistics, MeasuresVarianceFromTheMean) {
  EXPECT_THAT(column_variances(Matrix({1, 7, 5, 7}, 2)), ElementsAre(4, 0));
  EXPECT_THAT(column_variances(Matrix(0, 2)), ElementsAre(0, 0));
}

TEST(Statistics, LogCovarianceCountsEachPairTwice) {
  // The covariance is 1 throughout, so with the ridge its logarithm is ln(3) / 2 throughout.
  const float half = std::log(3.0F) / 2;
  EXPECT_THAT(log_covariance(Matrix({6, 1, 4, -1}, 2), 1),
              ElementsAre(FloatNear(half, 1e-5), FloatNear(std::sqrt(2.0F) * half, 1e-5),
                          FloatNear(half, 1e-5)));
}

TEST(Statistics, SubtractsTheEarlierRow) {
  EXPECT_EQ(row_differences(Matrix({1, 2, 4, 8}, 1), 2), Matrix({3, 6}, 1));
}

TEST(Statistics, NormalisesAllRowsButThoseOfZeros) {
  Matrix table({0, -4, 0, 0}, 2);
  normalise_rows(table);
  EXPECT_EQ(table, Matrix({0, -1, 0, 0}, 2));
}

TEST(Statistics, TellsInfinityAndNanFromTheLargestHalf) {
  EXPECT_TRUE(all_finite(to_half(std::array{65504.0F, -65504.0F, 0.0F})));
  EXPECT_FALSE(all_finite(std::array{Half{}, Half{0xFC00}}));
  EXPECT_FALSE(all_finite(std::array{Half{0x7E00}, Half{}}));
}

}  // namespace
}  // namespace akin
