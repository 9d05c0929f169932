#include "common/features/frames/frames.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "common/core/error.h"
#include "common/features/frames/pitch_spectrum.h"
#include "tests/support/signals.h"

namespace akin::testing {
namespace {

TEST(Frames, PutsAToneInItsPitchBin) {
  const Matrix pitch = frames_of(sine(note_hz(69), 2)).pitch.read(10, 1);
  const auto peak = std::ranges::max_element(pitch.row(0)) - pitch.row(0).begin();
  EXPECT_EQ(peak, (69 - lowest_note) * bins_per_note + 1);
}

TEST(Frames, TrimsSilenceAndKeepsTheTimeInTheFile) {
  const Frames frames = frames_of(joined({silence(5), noise(3, 1), silence(4)}));
  EXPECT_NEAR(frames.start_seconds, 5, 0.15);
  EXPECT_NEAR(frames.bands.rows() / frames_per_second, 3, 0.25);
  EXPECT_EQ(frames.bands.rows(), frames.pitch.rows() * frames_per_step);
}

TEST(Frames, LevelFollowsGain) {
  EXPECT_NEAR(frames_of(noise(2, 1, 0.1F)).level_db - frames_of(noise(2, 1, 0.01F)).level_db, 20,
              0.01);
}

TEST(Frames, DoNotDependOnHowTheStreamIsCutUp) {
  const Signal signal = noise(2, 1);
  FrameAnalyser analyser;
  for (std::size_t i = 0; i < signal.size(); i += 777) {
    analyser.push(std::span(signal).subspan(i, std::min<std::size_t>(777, signal.size() - i)));
  }
  EXPECT_EQ(std::move(analyser).finish(0).bands.read(0, 100), frames_of(signal).bands.read(0, 100));
}

TEST(Frames, RefuseSilenceAndLessThanASecond) {
  EXPECT_THROW(frames_of(silence(5)), Error);
  EXPECT_THROW(frames_of(joined({noise(0.5, 1), silence(5)})), Error);
  EXPECT_THROW(frames_of({}), Error);
}

}  // namespace
}  // namespace akin::testing
