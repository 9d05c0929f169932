#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <vector>

#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/model/block_statistics.h"
#include "common/model/hubness.h"
#include "common/model/projection.h"
#include "common/model/scaling.h"
#include "tests/support/errors.h"
#include "tests/support/pooling.h"
#include "tests/support/signals.h"

namespace akin::testing {
namespace {

using ::testing::ElementsAre;

Pooled track_with(const char* block, float value) {
  return {{block, {to_half(std::array{value}), {}}}};
}

/// Unit vectors in a plane, at `count` angles from `first` on, in radians.
Matrix arc(float first, float spacing, int count) {
  Matrix points(0, 2);
  for (int i = 0; i < count; ++i) {
    points.append(std::array{std::cos(first + i * spacing), std::sin(first + i * spacing)});
  }
  return points;
}

TEST(BlockStatistics, MixThePriorInAsThatManyTracks) {
  const std::vector tracks = {track_with("a", 3), track_with("a", 5)};
  const BlockStatistics statistics = measure_block(tracks, {"a", {0}, {1}}, 2);
  // As for the values -1, 1, 3 and 5.
  EXPECT_THAT(statistics.means, ElementsAre(2));
  EXPECT_THAT(statistics.variances, ElementsAre(5));
}

TEST(BlockStatistics, AreOfPowerAndNotItsRoot) {
  const std::vector tracks = {track_with(root_power_block, 512)};
  EXPECT_THAT(measure_block(tracks, {root_power_block, {0}, {0}}, 0).means, ElementsAre(512 * 512));
}

TEST(BlockStatistics, AreBuiltInForEveryPooledBlock) {
  for (const auto kind : {FingerprintKind::standard, FingerprintKind::classic}) {
    const Pooled pooled = pooled_of(noise(2, 1), kind);
    EXPECT_EQ(recipe_of(kind).statistics.size(), pooled.size()) << "run scripts/fit-scales";
    for (const auto& [name, means, variances] : recipe_of(kind).statistics) {
      EXPECT_EQ(pooled.at(name).values.size(), means.size()) << name;
      EXPECT_EQ(variances.size(), means.size()) << name;
      EXPECT_THAT(variances, ::testing::Each(::testing::Gt(0))) << name;
    }
  }
}

TEST(Scaling, RefusesATrackWithNoBlocks) {
  const Scaling scaling = Scaling::fit(recipe_of(FingerprintKind::standard), {});
  EXPECT_THAT([&] { scaling.values(std::vector{Pooled{}}); }, Fails(Error::Kind::corrupt));
}

TEST(Projection, ShrinksOnlyWhatVariesWithinSongs) {
  const Matrix discount = within_song_discount(Matrix({1, 1, -2, -2}, 2));
  const Matrix mapped = row_products(Matrix({1, 1, 1, -1}, 2), discount);
  EXPECT_LT(dot(mapped.row(0), mapped.row(0)), 1);
  EXPECT_NEAR(dot(mapped.row(1), mapped.row(1)), 2, 1e-5);
}

TEST(Projection, DiscountsNothingWithoutEvidence) {
  EXPECT_EQ(within_song_discount(Matrix(0, 2)), Matrix({1, 0, 0, 1}, 2));
}

TEST(Projection, KeepsNinetyFivePercentOfTheVariance) {
  // The axes hold 3%, 81% and 16%. More columns than rows take another path to the same answer.
  for (const std::size_t columns : {3, 8}) {
    Matrix rows(6, columns);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      rows(axis, axis) = std::sqrt(std::array{3.0F, 81.0F, 16.0F}[axis]);
      rows(axis + 3, axis) = -rows(axis, axis);
    }
    const Matrix components = leading_components(rows);
    ASSERT_EQ(components.rows(), 2);
    EXPECT_NEAR(std::abs(components(0, 1)), 1, 1e-5);
    EXPECT_NEAR(std::abs(components(1, 2)), 1, 1e-5);
    EXPECT_EQ(all_components(rows).rows(), columns);
  }
}

TEST(Neighbourhood, DrawsATrackTowardsTheReferences) {
  Matrix track = arc(0, 0, 1);
  reduce_hubness(arc(0.5F, 0.01F, 30), track);
  EXPECT_THAT(std::atan2(track(0, 1), track(0, 0)),
              ::testing::AllOf(::testing::Gt(0.2), ::testing::Lt(0.5)));
  EXPECT_NEAR(dot(track.row(0), track.row(0)), 1, 1e-5);
}

TEST(Neighbourhood, DiscountsATrackInACrowdMoreThanAnOutlier) {
  Matrix tracks = arc(0, -1.5F, 2);
  const std::vector<float> offsets = reduce_hubness(arc(0.5F, 0.01F, 30), tracks);
  EXPECT_GT(offsets[0], 0);
  EXPECT_LT(offsets[1], 0);
}

TEST(Neighbourhood, PassesOverTheTrackItselfAndItsCopies) {
  Matrix references = arc(0.5F, 0.02F, 30);
  Matrix outsider = arc(0, 0, 1);
  Matrix member = outsider;
  const std::vector<float> offsets = reduce_hubness(references, outsider);
  references.append(arc(0, 0.05F, 3).values());
  EXPECT_EQ(reduce_hubness(references, member), offsets);
  EXPECT_EQ(member, outsider);
}

}  // namespace
}  // namespace akin::testing
