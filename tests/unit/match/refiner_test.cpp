#include "common/match/refiner.h"

#include <gtest/gtest.h>

#include <utility>

#include "tests/support/tunes.h"

namespace akin::testing {
namespace {

Refinement refine(const Signal& seed, const Signal& candidate) {
  const Harmony harmony = harmony_of(seed);
  return Refiner(harmony).refine(harmony_of(candidate));
}

TEST(Refiner, LiftsATuneOnOtherInstrumentsThreeSemitonesUpAndFaster) {
  const Refinement found =
      refine(play({1}), play({1}, {.timbre = Timbre::reed, .semitones = 3, .tempo_bpm = 129.6}));
  EXPECT_GT(found.lift, 0.9);
  const Passage passage = found.passage.value_or(Passage{});
  EXPECT_EQ(passage.semitones, 3);
  EXPECT_NEAR(passage.tempo_ratio, 1.08, 0.01);
}

TEST(Refiner, LeavesUnrelatedTunesAlone) {
  const Harmony seed = harmony_of(play({1}));
  Refiner refiner(seed);
  for (unsigned other = 2; other < 12; ++other) {
    const Refinement found = refiner.refine(harmony_of(play({other})));
    EXPECT_EQ(found.lift, 0);
    EXPECT_FALSE(found.passage);
  }
}

TEST(Refiner, PlacesAClipInItsSongFromTheStartOfTheFile) {
  const Signal song = play({.seed = 3, .bars = 40}, {.semitones = -4});
  const Refinement found =
      refine(cut(play({.seed = 3, .bars = 40}, {.timbre = Timbre::organ}), 30, 20),
             joined({silence(5), song}));
  const Passage passage = found.passage.value_or(Passage{});
  EXPECT_EQ(passage.semitones, -4);
  EXPECT_NEAR(passage.start_seconds - passage.seed_start_seconds, 35, 0.2);
  EXPECT_NEAR(passage.length_seconds, 20, 1.5);
}

TEST(Refiner, MatchesABeatThatFallsBetweenTheOtherTracksLevels) {
  Harmony slow = harmony_of(play({4}));
  Harmony fast = slow;
  slow.fast_beats = {};
  fast.beats = std::exchange(fast.fast_beats, {});
  ASSERT_NEAR(fast.beats.chroma.rows(), 2.0 * slow.beats.chroma.rows(), 4);
  EXPECT_GT(Refiner(slow).refine(fast).lift, 0.9);
  EXPECT_GT(Refiner(fast).refine(slow).lift, 0.9);
}

TEST(Refiner, LeavesDifferentMelodiesOverOneLoopAlone) {
  const Signal seed = play({.seed = 1, .chords_seed = 9, .loop_bars = 2});
  for (unsigned melody = 2; melody < 6; ++melody) {
    EXPECT_EQ(refine(seed, play({.seed = melody, .chords_seed = 9, .loop_bars = 2})).lift, 0);
  }
}

TEST(Refiner, LeavesDronesOnOneChordAlone) {
  const auto drone = [](unsigned seed) {
    Signal signal = noise(30, seed, 0.02F);
    for (const int note : {48, 55, 64}) mix_into(signal, sine(note_hz(note), 30, 0.2F));
    for (int beat = 0; beat < 60; ++beat) mix_into(signal, noise(0.05, seed + beat), beat / 2.0);
    return signal;
  };
  EXPECT_EQ(refine(drone(100), drone(200)).lift, 0);
}

TEST(Refiner, GivesNoLiftBetweenATuneAndSoundWithNoMusic) {
  const Signal tune = play({1});
  for (const Signal& signal : degenerate_signals()) {
    EXPECT_EQ(refine(tune, signal).lift, 0);
    EXPECT_EQ(refine(signal, tune).lift, 0);
  }
}

TEST(Refiner, AnswersTheSameWhateverItRefinedBefore) {
  const Harmony seed = harmony_of(play({1}));
  const Harmony cover = harmony_of(cut(play({1}, {.timbre = Timbre::flute}), 0, 8));
  Refiner used(seed);
  used.refine(harmony_of(play({.seed = 2, .bars = 6})));
  const float lift = used.refine(cover).lift;
  EXPECT_GT(lift, 0);
  EXPECT_EQ(lift, Refiner(seed).refine(cover).lift);
}

}  // namespace
}  // namespace akin::testing
