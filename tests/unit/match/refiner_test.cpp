#include "common/match/refiner.h"

#include <gtest/gtest.h>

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

}  // namespace
}  // namespace akin::testing
