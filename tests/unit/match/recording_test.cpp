#include "common/match/recording.h"

#include <gtest/gtest.h>

#include "common/dsp/kernels.h"
#include "tests/support/songs.h"

namespace akin::testing {
namespace {

/// Runs with peaks, and without them, as for a fingerprint of format 1.
class Copies : public ::testing::TestWithParam<bool> {
 protected:
  static std::optional<Overlap> copy(const Signal& a, const Signal& b) {
    Recording first = recording_of(a);
    if (!GetParam()) first.constellation.reset();
    const std::optional<Overlap> overlap = shared_recording(first, recording_of(b));
    return overlap && overlap->is_copy ? overlap : std::nullopt;
  }
};

INSTANTIATE_TEST_SUITE_P(WithPeaks, Copies, ::testing::Bool());

TEST_P(Copies, IncludeAQuieterNoisyOneWithMoreSilence) {
  const Signal song = play({1});
  Signal noisy = song;
  mix_into(noisy, noise(32, 1, 0.02F));
  scale(noisy, 0.2F);
  EXPECT_NEAR(copy(song, joined({silence(3), noisy, silence(2)})).value().length_seconds, 32, 0.6);
}

TEST_P(Copies, ArePlacedWhereverTheCutFalls) {
  const Signal song = play({2});
  for (const double start_seconds : {4.0, 4.1, 4.23, 4.4, 4.7}) {
    const Overlap overlap = copy(song, cut(song, start_seconds, 20)).value();
    EXPECT_NEAR(overlap.b_start_seconds, start_seconds, 0.2);
    EXPECT_NEAR(overlap.length_seconds, 20, 0.6);
  }
}

TEST(SharedRecording, PlacesACopyOfLoopsWhereAllOfItFits) {
  const Signal loop = cut(play({1}), 0, 345 / frames_per_second);
  const Signal song = joined({loop, loop, loop, loop, loop});
  EXPECT_NEAR(shared_recording(recording_of(song), recording_of(cut(song, 1.01, 38)))
                  .value()
                  .length_seconds,
              38, 0.5);
}

TEST_P(Copies, AreNotOtherPerformancesOfTheTune) {
  const Signal song = play({1});
  EXPECT_FALSE(copy(song, play({1}, {.timbre = Timbre::reed})));
  EXPECT_FALSE(copy(song, play({1}, {.semitones = 1})));
  EXPECT_FALSE(copy(song, play({1}, {.tempo_bpm = 123})));
  EXPECT_FALSE(copy(song, play({1}, {.melody = false})));
  EXPECT_FALSE(copy(play({.seed = 1, .chords_seed = 9}), play({.seed = 2, .chords_seed = 9})));
}

TEST_P(Copies, AreNotTracksThatShareOnlyAPart) {
  const Signal song = play({1});
  EXPECT_FALSE(copy(song, joined({cut(song, 0, 22), cut(play({2}), 0, 10)})));
  EXPECT_FALSE(copy(cut(song, 0, 20), cut(song, 12, 20)));
  EXPECT_FALSE(copy(song, cut(song, 12, 2)));
}

TEST_P(Copies, AreNotDifferentShortOrSteadySounds) {
  const std::vector<Signal> signals = {sine(440, 1.1), sine(441, 1.2), sine(330, 20), sine(392, 20),
                                       noise(20, 1),   noise(20, 2),   noise(2, 3),   noise(2, 4)};
  for (const Signal& a : signals) {
    for (const Signal& b : signals) EXPECT_TRUE(&a == &b || !copy(a, b));
  }
  EXPECT_TRUE(copy(signals[4], signals[4]));
}

TEST(SharedRecording, IsAnotherReleaseIfAWordIsMutedOrAVerseIsCut) {
  const Signal song = play({.seed = 1, .bars = 32});
  Signal clean = song;
  const Signal backing = play({.seed = 1, .bars = 32}, {.melody = false});
  std::copy_n(backing.begin() + 20L * sample_rate_hz, sample_rate_hz * 2 / 3,
              clean.begin() + 20L * sample_rate_hz);
  for (const Signal& release : {clean, joined({cut(song, 0, 25), cut(song, 40, 20)}),
                                joined({cut(song, 42, 20), cut(play({2}), 0, 30)})}) {
    EXPECT_FALSE(shared_recording(recording_of(song), recording_of(release)).value().is_copy);
  }
  EXPECT_FALSE(shared_recording(recording_of(song), recording_of(play({2}))));
}

}  // namespace
}  // namespace akin::testing
