#include "common/match/beat_sketch.h"

#include <gtest/gtest.h>

#include "common/core/error.h"
#include "tests/support/tunes.h"

namespace akin::testing {
namespace {

Bytes sketch_of(const Signal& signal) { return BeatSketcher().sketch(harmony_of(signal)); }

bool passes(auto&& screen, ByteView sketch) {
  return screen.prominence(sketch) >= BeatScreen::passing_prominence;
}

TEST(BeatScreen, PassesATuneInAnotherKeyAndTempoAndFewOthers) {
  const Harmony seed = harmony_of(play({1}));
  BeatScreen screen(seed);
  EXPECT_TRUE(passes(
      screen, sketch_of(play({1}, {.timbre = Timbre::reed, .semitones = 3, .tempo_bpm = 129.6}))));
  int passed = 0;
  for (unsigned other = 2; other < 22; ++other) passed += passes(screen, sketch_of(play({other})));
  EXPECT_LE(passed, 2);
}

TEST(BeatScreen, PassesAClipAndASongThatWrapsRoundItsSketch) {
  const Signal song = play({.seed = 3, .bars = 120});
  const Signal clip = cut(song, 200, 30);
  const Harmony whole = harmony_of(song);
  const Harmony part = harmony_of(clip);
  EXPECT_TRUE(passes(BeatScreen(part), BeatSketcher().sketch(whole)));
  EXPECT_TRUE(passes(BeatScreen(whole), BeatSketcher().sketch(part)));
}

TEST(BeatScreen, PassesNoEmptySketchAndRefusesOneThatIsCutShort) {
  const Harmony seed = harmony_of(play({1}));
  const Bytes sketch = BeatSketcher().sketch(seed);
  EXPECT_FALSE(passes(BeatScreen(seed), {}));
  EXPECT_THROW(passes(BeatScreen(seed), ByteView(sketch).first(100)), Error);
}

}  // namespace
}  // namespace akin::testing
