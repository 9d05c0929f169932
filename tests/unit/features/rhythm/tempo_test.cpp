#include "common/features/rhythm/tempo.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "common/features/frames/frames.h"
#include "common/features/rhythm/tempogram.h"

namespace akin::testing {
namespace {

constexpr std::size_t minute_frames = 2584;

/// One register, in which `accents` repeat, spread evenly over each beat. The tempo moves steadily
/// from `first_bpm` to `last_bpm`.
Matrix pulses(const std::vector<float>& accents, double first_bpm, double last_bpm) {
  Matrix onsets(1, minute_frames);
  std::size_t count = 0;
  for (double frame = 0; frame < minute_frames - 1; ++count) {
    const auto below = static_cast<std::size_t>(frame);
    onsets(0, below) = accents[count % accents.size()] * (below + 1 - frame);
    onsets(0, below + 1) = accents[count % accents.size()] * (frame - below);
    const double bpm = std::lerp(first_bpm, last_bpm, frame / minute_frames);
    frame += 60 * frames_per_second / bpm / accents.size();
  }
  return onsets;
}

Metre metre_of(const std::vector<float>& accents, double bpm) {
  return find_metre(find_tempogram(pulses(accents, bpm, bpm)));
}

TEST(Tempogram, IsHighAtThePulseAndLowAtAnUnrelatedTempo) {
  constexpr int bin = 150;
  const Tempogram tempogram = find_tempogram(pulses({1}, bpm_of_bin(bin), bpm_of_bin(bin)));
  ASSERT_EQ(tempogram.salience.rows(), tempogram.centre_frames.size());
  for (std::size_t stretch = 0; stretch < tempogram.salience.rows(); ++stretch) {
    EXPECT_GT(tempogram.salience(stretch, bin), 0.3);
    EXPECT_LT(tempogram.salience(stretch, bin + 12), 0.05);
  }
}

TEST(Tempogram, OfAShortTrackWithNoOnsetsIsOneStretchOfZeros) {
  const Tempogram tempogram = find_tempogram(Matrix(2, 44));
  EXPECT_THAT(tempogram.centre_frames, ::testing::ElementsAre(22));
  EXPECT_EQ(tempogram.salience, Matrix(1, tempo_bins));
}

TEST(Metre, HearsTheBeatAboveItsDivisions) {
  EXPECT_NEAR(bpm_of_bin(metre_of({1, 0.3F, 0.5F, 0.3F}, 105).beat_bin), 105, 1);
}

TEST(Metre, SecondLevelLiesTowardsTheTappingRate) {
  EXPECT_EQ(metre_of({1, 0.4F}, 85).second_ratio, 2);
  EXPECT_EQ(metre_of({1}, 160).second_ratio, 0.5);
}

TEST(Metre, FastLevelDividesTheBeatAsTheMusicDoes) {
  EXPECT_EQ(metre_of({1, 0.5F}, 98).fast_division, 2);
  EXPECT_EQ(metre_of({1, 0.5F, 0.5F}, 98).fast_division, 3);
}

TEST(FollowTempo, FollowsAnAccelerando) {
  const Tempogram tempogram = find_tempogram(pulses({1}, 112, 126));
  const std::vector<float> periods =
      follow_tempo(tempogram, find_metre(tempogram).beat_bin, minute_frames);
  ASSERT_EQ(periods.size(), minute_frames);
  for (std::size_t frame = 0; frame < minute_frames; frame += 100) {
    EXPECT_NEAR(60 * frames_per_second / periods[frame],
                std::lerp(112, 126, 1.0 * frame / minute_frames), 2.5);
  }
}

TEST(FollowTempo, HoldsStillWhereNothingRepeats) {
  constexpr int bin = 150;
  EXPECT_THAT(follow_tempo(find_tempogram(Matrix(1, minute_frames)), bin, minute_frames),
              ::testing::Each(period_of_bin(bin)));
}

}  // namespace
}  // namespace akin::testing
