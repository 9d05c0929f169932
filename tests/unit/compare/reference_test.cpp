#include "common/compare/reference.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>

#include "common/compare/wording.h"

namespace akin {
namespace {

using ::testing::HasSubstr;

const Reference& reference_at(double seconds) {
  return reference_for({.excerpt = {0, 240}}, {.excerpt = {0, seconds}});
}

TEST(Reference, InterpolatesBetweenItsThresholdsAndClaimsNoMoreThanItHolds) {
  Reference reference;
  std::iota(reference.thresholds[0].begin(), reference.thresholds[0].end(), 0.0F);
  const auto share = [&](float value) { return reference.share_as_close(all_facets[0], value); };
  EXPECT_EQ(share(-3), 1);
  EXPECT_FLOAT_EQ(share(5), 0.5F);
  EXPECT_NEAR(share(9.5F), 0.0707, 0.001);
  EXPECT_EQ(share(1000), 0.001F);
}

TEST(Reference, CountsTiesAsAtLeastAsClose) {
  Reference reference;
  std::iota(reference.thresholds[0].begin(), reference.thresholds[0].begin() + 8, -8.0F);
  EXPECT_FLOAT_EQ(reference.share_as_close(all_facets[0], 0), 0.3F);
}

TEST(Reference, IsBuiltInForEachLength) {
  EXPECT_THAT(reference_at(30).description(), HasSubstr("cut to 25 s"));
  EXPECT_EQ(reference_at(200).excerpt_seconds, 0);
  for (const double seconds : reference_lengths_seconds) {
    EXPECT_GT(reference_at(seconds).pairs * reference_shares.back(), 1);
    for (const auto& thresholds : reference_at(seconds).thresholds) {
      EXPECT_TRUE(std::ranges::is_sorted(thresholds));
      EXPECT_LT(thresholds.front(), thresholds.back());
    }
  }
}

TEST(Wording, RoundsOddsToOneFigureWithoutOverstatingRarity) {
  EXPECT_EQ(odds_of(0.99F), "nearly all");
  EXPECT_EQ(odds_of(0.37F), "4 in 10");
  EXPECT_EQ(odds_of(0.051F), "1 in 10");
  EXPECT_EQ(odds_of(0.05F), "1 in 20");
  EXPECT_EQ(odds_of(0.001F), "at most 1 in 1000");
}

TEST(Wording, CallsNothingButAVersionTheSameMusicAndClearsNothing) {
  EXPECT_THAT(verdict_on({.is_version = true, .matched_share = 0.9}).headline, HasSubstr("same"));
  EXPECT_THAT(verdict_on({.is_version = true, .matched_share = 0.1}).headline,
              HasSubstr("passage"));
  EXPECT_THAT(verdict_on({.only_a_loop = true}).explanation, HasSubstr("loop"));
  EXPECT_THAT(verdict_on({.rare_melody = true}).headline, HasSubstr("not enough"));
  EXPECT_THAT(verdict_on({}).explanation, HasSubstr("does not prove"));
}

}  // namespace
}  // namespace akin
