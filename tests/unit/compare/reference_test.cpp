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
  EXPECT_EQ(reference_at(200).shorter_seconds, 180);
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
  EXPECT_THAT(summary_of({{Verdict::same_music, 0}}).headline, HasSubstr("same"));
  EXPECT_THAT(summary_of({{Verdict::shared_passage, 0}}).headline, HasSubstr("passage"));
  EXPECT_THAT(summary_of({{Verdict::possibly_related, 0.02}}).explanation,
              HasSubstr("1 search in 50"));
  EXPECT_THAT(summary_of({.finding = {Verdict::possibly_related}, .only_a_loop = true}).explanation,
              HasSubstr("loop"));
  EXPECT_THAT(summary_of({.rare_melody = true}).headline, HasSubstr("No shared music"));
  EXPECT_THAT(summary_of({}).explanation, HasSubstr("does not prove"));
}

}  // namespace
}  // namespace akin
