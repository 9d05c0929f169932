#include "common/features/rhythm/rhythm.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "tests/support/signals.h"
#include "tests/support/tunes.h"

namespace akin::testing {
namespace {

using ::testing::DoubleNear;
using ::testing::IsEmpty;
using ::testing::Pointwise;

constexpr double tolerance_seconds = 0.02;

/// Times from `start_seconds` on, whose tempo moves steadily from `first_bpm` to `last_bpm`.
std::vector<double> beat_grid(int count, double first_bpm, double last_bpm,
                              double start_seconds = 0.2) {
  std::vector<double> times{start_seconds};
  for (int beat = 1; beat < count; ++beat) {
    times.push_back(times.back() + 60 / std::lerp(first_bpm, last_bpm, 1.0 * beat / count));
  }
  return times;
}

Signal drum_hit(float amplitude) {
  Signal hit = noise(0.1, 7, amplitude);
  for (std::size_t i = 0; i < hit.size(); ++i) hit[i] *= std::exp(-8.0F * i / hit.size());
  return hit;
}

/// A hit at each of `times`, over hiss from 0 s to just after the last.
Signal drums(const std::vector<double>& times) {
  Signal signal = noise(times.back() + 0.2, 1, 0.01F);
  const Signal hit = drum_hit(0.4F);
  for (const double time : times) mix_into(signal, hit, time);
  return signal;
}

Rhythm rhythm_of(const Signal& signal) { return find_rhythm(frames_of(signal)); }

/// A kick on each of `beats`, under a louder hit of noise on every `step`th half beat from `first`.
Signal dance_beat(const std::vector<double>& beats, std::size_t first, std::size_t step) {
  Signal kick = sine(55, 0.25, 0.3F);
  for (std::size_t i = 0; i < kick.size(); ++i) kick[i] *= std::exp(-4.0F * i / kick.size());
  Signal signal = noise(beats.back() + 0.4, 1, 0.002F);
  for (const double time : beats) mix_into(signal, kick, time);
  for (std::size_t half = first; half < 2 * beats.size(); half += step) {
    mix_into(signal, drum_hit(0.3F), beats[0] + half * (beats[1] - beats[0]) / 2);
  }
  return signal;
}

TEST(Rhythm, FollowsAKickOnEveryBeat) {
  EXPECT_NEAR(rhythm_of(dance_beat(beat_grid(64, 140, 140), 2, 4)).tempo_bpm, 140, 1);

  const std::vector<double> beats = beat_grid(64, 124, 124);
  const Rhythm house = rhythm_of(dance_beat(beats, 1, 2));
  EXPECT_THAT(beats, ::testing::Contains(DoubleNear(house.beat_times.at(20), 0.05)));
}

TEST(Rhythm, FindsTheTempoAndEveryBeatOfADrum) {
  for (const double bpm : {70.0, 93.7, 120.0, 147.3, 175.0}) {
    const std::vector<double> beats = beat_grid(32, bpm, bpm);
    const Rhythm rhythm = rhythm_of(drums(beats));
    EXPECT_NEAR(rhythm.tempo_bpm, bpm, 0.002 * bpm);
    EXPECT_THAT(rhythm.beat_times, Pointwise(DoubleNear(tolerance_seconds), beats)) << bpm;
  }
}

TEST(Rhythm, FindsTheTempoOfATuneWithoutDrums) {
  const Signal tune = play({.seed = 1, .bars = 8}, {.tempo_bpm = 108, .drums = false});
  EXPECT_NEAR(rhythm_of(tune).tempo_bpm, 108, 1);
}

TEST(Rhythm, PutsBeatsOnTheLoudHitsAndFastBeatsOnAll) {
  const std::vector<double> beats = beat_grid(32, 110, 110);
  Signal signal = drums(beats);
  for (const double time : beats) mix_into(signal, drum_hit(0.1F), time + 30.0 / 110);
  const Rhythm rhythm = rhythm_of(signal);
  EXPECT_THAT(rhythm.beat_times, Pointwise(DoubleNear(tolerance_seconds), beats));
  EXPECT_THAT(rhythm.fast_beat_times,
              Pointwise(DoubleNear(tolerance_seconds), beat_grid(63, 220, 220)));
  EXPECT_NEAR(rhythm.second_tempo_bpm, 220, 1);
}

TEST(Rhythm, FollowsASongThatSpeedsUpByAnEighth) {
  const std::vector<double> beats = beat_grid(240, 112, 126);
  const Rhythm rhythm = rhythm_of(drums(beats));
  EXPECT_THAT(rhythm.beat_times, Pointwise(DoubleNear(tolerance_seconds), beats));
  EXPECT_NEAR(rhythm.tempo_bpm, 119, 1);
}

TEST(Rhythm, KeepsTimeThroughABreak) {
  const std::vector<double> beats = beat_grid(40, 120, 120);
  std::vector<double> played = beats;
  played.erase(played.begin() + 16, played.begin() + 24);
  EXPECT_THAT(rhythm_of(drums(played)).beat_times, Pointwise(DoubleNear(0.07), beats));
}

TEST(Rhythm, CountsTimeFromTheStartOfTheFile) {
  const Rhythm rhythm = rhythm_of(joined({silence(3), drums(beat_grid(16, 120, 120))}));
  EXPECT_THAT(rhythm.beat_times,
              Pointwise(DoubleNear(tolerance_seconds), beat_grid(16, 120, 120, 3.2)));
}

TEST(Rhythm, SteadySoundHasNoPulse) {
  for (const Signal& signal :
       {sine(440, 1.2), sine(440, 10), sine(55, 10), sine(5000, 10),
        joined({silence(1), sine(440, 5), silence(1)}), Signal(5 * sample_rate_hz, 0.5F)}) {
    const Rhythm rhythm = rhythm_of(signal);
    EXPECT_EQ(rhythm.tempo_bpm, 0);
    EXPECT_EQ(rhythm.second_tempo_bpm, 0);
    EXPECT_THAT(rhythm.beat_times, IsEmpty());
    EXPECT_THAT(rhythm.fast_beat_times, IsEmpty());
  }
}

TEST(Rhythm, NoiseOfAnyLengthHasAFiniteAnswer) {
  for (const double seconds : {1.1, 2.0, 11.9, 12.0, 20.0}) {
    const Rhythm rhythm = rhythm_of(noise(seconds, 1));
    EXPECT_TRUE(std::isfinite(rhythm.tempo_bpm) && std::isfinite(rhythm.second_tempo_bpm));
    EXPECT_EQ(rhythm.tempo_bpm == 0, rhythm.beat_times.empty());
    EXPECT_TRUE(std::ranges::is_sorted(rhythm.fast_beat_times));
    for (const double time : rhythm.beat_times) EXPECT_NEAR(time, seconds / 2, seconds / 2 + 0.02);
  }
}

}  // namespace
}  // namespace akin::testing
