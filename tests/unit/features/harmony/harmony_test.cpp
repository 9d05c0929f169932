#include "common/features/harmony/harmony.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>

#include "common/core/error.h"
#include "common/features/harmony/band_levels.h"
#include "common/features/harmony/notes.h"
#include "common/features/rhythm/rhythm.h"
#include "tests/support/errors.h"
#include "tests/support/tunes.h"

namespace akin::testing {
namespace {

template <typename Row>
std::size_t strongest(const Row& row) {
  return std::ranges::max_element(row) - row.begin();
}

TEST(Notes, FindsTheTuningAndPitchClassOfAFlatNote) {
  const Notes notes = find_notes(frames_of(sine(note_hz(69 - 0.3), 3)).pitch);
  EXPECT_NEAR(notes.tuning_semitones, -0.3, 0.06);
  EXPECT_EQ(strongest(notes.chroma.row(10)), 9);
}

TEST(Harmony, KeepsBassMiddleAndTrebleApart) {
  Signal chord = silence(5);
  for (const int note : {45, 64, 84}) mix_into(chord, sine(note_hz(note), 5, 0.2F));
  const Harmony harmony = harmony_of(chord);
  EXPECT_EQ(harmony.chroma.rows(), 11);
  EXPECT_EQ(strongest(harmony.bass.row(5)), 9);
  EXPECT_EQ(strongest(harmony.chroma.row(5)), 4);
  EXPECT_EQ(strongest(harmony.treble.row(5)), 0);
}

TEST(Harmony, TakesChromaBetweenBeatsAndSplitsALongPause) {
  const Frames frames = frames_of(joined({silence(1), sine(note_hz(60), 1), sine(note_hz(67), 9)}));
  const Harmony harmony =
      find_harmony(frames, find_notes(frames.pitch), {.beat_times = {1.1, 2, 3, 10}});
  ASSERT_EQ(harmony.beats.chroma.rows(), 4);
  EXPECT_EQ(strongest(harmony.beats.chroma.row(0)), 0);
  EXPECT_EQ(strongest(harmony.beats.chroma.row(1)), 7);
  const std::vector<double> seconds = beat_seconds(harmony.beats, 1, 3);
  EXPECT_NEAR(harmony.start_seconds + seconds.front(), 2, 0.02);
  EXPECT_NEAR(harmony.start_seconds + seconds.back(), 10, 0.02);
}

TEST(BandLevels, FollowAStepOfSixDecibels) {
  const Frames frames = frames_of(joined({sine(700, 5, 0.5F), sine(700, 5, 0.25F)}));
  const Matrix power = band_powers(band_levels(frames.bands, 40));
  const std::size_t band = strongest(power.row(2));
  EXPECT_NEAR(power(2, band), 1, 0.06);
  EXPECT_NEAR(power(8, band), 0.25, 0.02);
}

TEST(Harmony, SurvivesEncodingInAboutFourKilobytesForThirtySeconds) {
  const Harmony harmony = harmony_of(play({.seed = 1, .bars = 15}));
  const Bytes bytes = encode(harmony);
  EXPECT_EQ(decode_harmony(bytes), harmony);
  EXPECT_LT(bytes.size(), 4400);
}

TEST(Harmony, SurvivesEncodingForSoundWithNoMusic) {
  for (const Signal& signal : degenerate_signals()) {
    const Harmony harmony = harmony_of(signal);
    EXPECT_EQ(decode_harmony(encode(harmony)), harmony);
  }
}

TEST(Harmony, RefusesPartsThatDisagree) {
  const Harmony whole = harmony_of(play({.seed = 1, .bars = 4}));
  std::vector<Harmony> damaged(4, whole);
  damaged[0].chroma.append(std::vector<std::uint8_t>(pitch_classes));
  damaged[1].beats.length_frames.pop_back();
  damaged[2].beats.length_frames[0] = 0;
  damaged[3].levels = {};
  damaged.emplace_back();
  for (const Harmony& harmony : damaged) {
    EXPECT_THAT([&] { decode_harmony(encode(harmony)); }, Fails(Error::Kind::corrupt));
  }
}

TEST(Harmony, RefusesBytesCutShortAnywhere) {
  const Bytes bytes = encode(harmony_of(play({.seed = 1, .bars = 4})));
  EXPECT_TRUE(rc::check([&] {
    const std::size_t size = *rc::gen::inRange<std::size_t>(0, bytes.size());
    RC_ASSERT_THROWS_AS(decode_harmony(ByteView(bytes).first(size)), Error);
  }));
}

}  // namespace
}  // namespace akin::testing
