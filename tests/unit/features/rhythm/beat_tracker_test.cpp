#include "common/features/rhythm/beat_tracker.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace akin::testing {
namespace {

using ::testing::ElementsAre;

std::vector<float> onsets_at(const std::vector<int>& frames) {
  std::vector<float> onsets(100);
  for (const int frame : frames) onsets[frame] = 1;
  return onsets;
}

std::vector<double> beats_every_20_frames(const std::vector<float>& onsets) {
  return track_beats(onsets, std::vector<float>(onsets.size(), 20));
}

TEST(BeatTracker, BendsToOnsetsThatAreSlightlyOff) {
  EXPECT_THAT(beats_every_20_frames(onsets_at({10, 31, 50, 69, 90})),
              ElementsAre(10, 31, 50, 69, 90));
}

TEST(BeatTracker, KeepsTimeThroughARestAndASyncopation) {
  EXPECT_THAT(beats_every_20_frames(onsets_at({10, 30, 60, 90})), ElementsAre(10, 30, 50, 70, 90));
}

TEST(BeatTracker, PlacesABeatBetweenFrames) {
  EXPECT_THAT(beats_every_20_frames(onsets_at({10, 11, 30, 31, 50, 51, 70, 71, 90, 91})),
              ElementsAre(10.5, 30.5, 50.5, 70.5, 90.5));
}

TEST(BeatTracker, BeatsRiseAndStayInsideAnyTrack) {
  EXPECT_TRUE(rc::check([] {
    const auto onsets =
        *rc::gen::nonEmpty(rc::gen::container<std::vector<float>>(rc::gen::inRange(0, 10)));
    const std::vector<float> periods(onsets.size(), *rc::gen::inRange(40, 700) / 10.0F);
    const std::vector<double> beats = track_beats(onsets, periods);
    RC_ASSERT(beats.front() >= 0);
    RC_ASSERT(beats.back() <= onsets.size() - 1.0);
    for (std::size_t i = 1; i < beats.size(); ++i) RC_ASSERT(beats[i] > beats[i - 1]);
  }));
}

}  // namespace
}  // namespace akin::testing
