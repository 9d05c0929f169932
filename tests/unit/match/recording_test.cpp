#include "common/match/recording.h"

#include <gtest/gtest.h>

#include "common/dsp/kernels.h"
#include "tests/support/tunes.h"

namespace akin::testing {
namespace {

std::optional<Overlap> compare(const Signal& a, const Signal& b) {
  return same_recording(harmony_of(a), harmony_of(b));
}

TEST(SameRecording, HoldsForAQuieterNoisyCopyWithMoreSilence) {
  const Signal song = play({1});
  Signal copy = song;
  mix_into(copy, noise(32, 1, 0.02F));
  scale(copy, 0.2F);
  const Overlap overlap = compare(song, joined({silence(3), copy, silence(2)})).value_or(Overlap{});
  EXPECT_NEAR(overlap.length_seconds, 32, 0.6);
  EXPECT_LT(overlap.a_only_seconds + overlap.b_only_seconds, 1);
}

TEST(SameRecording, SaysHowMuchATrimmedCopyLacksWhereverTheCutFalls) {
  const Signal song = play({2});
  for (const double start_seconds : {4.0, 4.1, 4.23, 4.4, 4.7}) {
    const Overlap overlap = compare(song, cut(song, start_seconds, 20)).value_or(Overlap{});
    EXPECT_NEAR(overlap.a_only_seconds, 12, 0.6);
    EXPECT_NEAR(overlap.b_only_seconds, 0, 0.1);
  }
}

TEST(SameRecording, FailsForOtherPerformancesOfTheTune) {
  const Signal song = play({1});
  EXPECT_FALSE(compare(song, play({1}, {.timbre = Timbre::reed})));
  EXPECT_FALSE(compare(song, play({1}, {.semitones = 1})));
  EXPECT_FALSE(compare(song, play({1}, {.tempo_bpm = 123})));
  EXPECT_FALSE(compare(song, play({1}, {.melody = false})));
}

TEST(SameRecording, FailsForAnotherMelodyOverTheSameAccompaniment) {
  EXPECT_FALSE(compare(play({.seed = 1, .chords_seed = 9}), play({.seed = 2, .chords_seed = 9})));
}

TEST(SameRecording, FailsForTracksThatShareOnlyAPart) {
  const Signal song = play({1});
  EXPECT_FALSE(compare(song, joined({cut(song, 0, 22), cut(play({2}), 0, 10)})));
  EXPECT_FALSE(compare(cut(song, 0, 20), cut(song, 12, 20)));
  EXPECT_FALSE(compare(song, cut(song, 12, 2)));
}

TEST(SameRecording, HoldsForSoundWithNoMusicOnlyWithItself) {
  const std::vector<Signal> signals = {sine(440, 1.1), sine(330, 20), sine(392, 20), noise(20, 1),
                                       noise(20, 2)};
  for (const Signal& a : signals) {
    for (const Signal& b : signals) EXPECT_EQ(compare(a, b).has_value(), &a == &b);
  }
}

}  // namespace
}  // namespace akin::testing
