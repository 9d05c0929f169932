#include "common/match/outline.h"

#include <gmock/gmock.h>

#include "tests/support/tunes.h"

namespace akin::testing {
namespace {

using ::testing::AllOf;
using ::testing::AnyOf;
using ::testing::DoubleNear;
using ::testing::Each;
using ::testing::Ge;
using ::testing::Le;

/// 16 s.
Signal section(unsigned seed) { return cut(play({.seed = seed, .bars = 8}), 0, 16); }

TEST(Outline, TheHighlightIsTheSectionThatComesBack) {
  const Signal signal = joined({section(1), section(2), section(3), section(2), section(4)});
  EXPECT_THAT(outline_of(harmony_of(signal)).highlight.start_seconds,
              AnyOf(DoubleNear(16.5, 2), DoubleNear(48.5, 2)));
}

TEST(Outline, WhereNothingRepeatsTheHighlightIsLoud) {
  Signal quiet = section(1);
  for (float& sample : quiet) sample /= 10;
  const Outline outline = outline_of(harmony_of(joined({quiet, section(2)})));
  EXPECT_NEAR(outline.highlight.start_seconds, 16.5, 2);
  EXPECT_NEAR(outline.analysed.length_seconds, 32, 1);
  EXPECT_LT(outline.loudness[10], 0.15);
  EXPECT_GT(outline.loudness[outline.loudness.size() - 10], 0.4);
}

TEST(Outline, ATuneInCMajorHasMoreCThanCSharp) {
  const Outline outline = outline_of(harmony_of(section(1)));
  EXPECT_GT(outline.pitch_classes[0], 2 * outline.pitch_classes[1]);
}

TEST(Outline, SoundWithNoMusicHasOne) {
  for (const Signal& signal : degenerate_signals()) {
    const Outline outline = outline_of(harmony_of(signal));
    EXPECT_GT(outline.highlight.length_seconds, 0);
    EXPECT_THAT(outline.loudness, Each(AllOf(Ge(0), Le(1.001))));
    EXPECT_THAT(outline.pitch_classes, Each(AllOf(Ge(0), Le(1.001))));
  }
}

}  // namespace
}  // namespace akin::testing
