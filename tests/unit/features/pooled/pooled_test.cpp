#include "common/features/pooled/pooled.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "common/core/error.h"
#include "common/dsp/kernels.h"
#include "common/dsp/statistics.h"
#include "tests/support/pooling.h"
#include "tests/support/tunes.h"

namespace akin::testing {
namespace {

using ::testing::Each;
using ::testing::FloatNear;
using ::testing::Gt;
using ::testing::Lt;
using ::testing::Pointwise;

std::vector<float> block(const Pooled& pooled, const char* name) {
  return to_float(pooled.at(name).values);
}

std::vector<float> block_of(const Signal& signal, const char* name) {
  return block(pooled_of(signal), name);
}

std::size_t largest_of(std::span<const float> values) {
  return std::ranges::max_element(values) - values.begin();
}

/// Noise whose level swings by `depth_db` either way, `hz` times a second.
Signal tremolo(double hz, double depth_db) {
  Signal signal = noise(10, 1);
  for (std::size_t i = 0; i < signal.size(); ++i) {
    const double phase = 2 * std::numbers::pi * hz * i / sample_rate_hz;
    signal[i] *= std::pow(10, depth_db * std::sin(phase) / 20);
  }
  return signal;
}

/// Notes of 0.25 s that leap about the octave above middle C, off the grid by up to `detuning`.
Signal leaps(double detuning_semitones) {
  Signal signal = silence(10);
  for (int i = 0; i < 40; ++i) {
    const double note = 61 + i * 3 % 10 + detuning_semitones * std::sin(i * 2.4);
    mix_into(signal, sine(note_hz(note), 0.25), i * 0.25);
  }
  return signal;
}

constexpr std::size_t middle_c_octave = 2;

TEST(Pooled, DoesNotDependOnLoudness) {
  Signal signal = play({.bars = 6});
  mix_into(signal, noise(12, 1, 0.002F));
  const Pooled loud = pooled_of(signal);
  scale(signal, 0.05F);
  const Pooled quiet = pooled_of(signal);
  for (const auto& [name, values] : loud) {
    EXPECT_THAT(block(quiet, name.c_str()), Pointwise(FloatNear(0.05F), to_float(values.values)))
        << name;
  }
}

TEST(Pooled, HardlyDependsOnLength) {
  const Signal once = play({.bars = 7});
  const std::vector<float> twice = block_of(joined({once, once}), "mfcc_covariance");
  EXPECT_THAT(block_of(joined(std::vector(6, once)), "mfcc_covariance"),
              Pointwise(FloatNear(0.15F), twice));
}

TEST(Pooled, HalfDifferenceIsTheFirstHalfLessTheSecond) {
  const Signal hiss = noise(20, 1);
  const Signal tune = play({.bars = 10});
  const Pooled both = pooled_of(joined({hiss, Signal(tune.begin(), tune.begin() + hiss.size())}));
  std::vector<float> first_half = block(both, "sustain");
  add_scaled(first_half, to_float(both.at("sustain").half_difference), 0.5F);
  EXPECT_THAT(first_half, Pointwise(FloatNear(0.04F), block_of(hiss, "sustain")));
}

TEST(Pooled, ChromaAndHarmonyAreTheSameInAnyKey) {
  const Pooled in_c = pooled_of(play({}));
  const Pooled in_e_flat = pooled_of(play({}, {.semitones = 3}));
  for (const char* name : {"chroma", "harmony"}) {
    EXPECT_THAT(block(in_e_flat, name), Pointwise(FloatNear(0.08F), block(in_c, name))) << name;
  }
}

TEST(Pooled, TempoIsInOctaves) {
  EXPECT_NEAR(block_of(play({.bars = 8}, {.tempo_bpm = 128}), "tempo")[0], 7, 0.03);
}

TEST(Pooled, ModulationPeaksAtTheRateOfATremolo) {
  // The first nine values are for overall loudness, at 0.4 Hz times the powers of 40^(1/8).
  EXPECT_EQ(largest_of(std::span<const float>(block_of(tremolo(1, 6), "modulation")).first(9)), 2);
  EXPECT_EQ(largest_of(std::span<const float>(block_of(tremolo(6.4, 6), "modulation")).first(9)),
            6);
}

TEST(Pooled, DynamicsSpanTheDepthOfATremolo) {
  const std::vector<float> dynamics = block_of(tremolo(1, 10), "dynamics");
  EXPECT_NEAR(dynamics[0], -10, 1);
  EXPECT_NEAR(dynamics[5], 10, 1);
}

TEST(Pooled, PulseIsHighForABeatAndLowForNoise) {
  Signal clicks = noise(20, 1, 0.001F);
  for (int beat = 0; beat < 40; ++beat) mix_into(clicks, noise(0.03, 2, 0.5F), beat * 0.5);
  constexpr std::size_t highest_near_half_a_second = 6;
  EXPECT_GT(block_of(clicks, "pulse")[highest_near_half_a_second], 0.8);
  EXPECT_LT(block_of(noise(20, 1), "pulse")[highest_near_half_a_second], 0.2);
}

TEST(Pooled, SustainIsHighForAHeldNoteAndLowForLeaps) {
  constexpr std::size_t after_half_a_second = 6 + middle_c_octave;
  EXPECT_GT(block_of(sine(note_hz(65), 10), "sustain")[after_half_a_second], 0.95);
  EXPECT_LT(block_of(leaps(0), "sustain")[after_half_a_second], 0.3);
}

TEST(Pooled, IntonationFallsWhenNotesStrayFromTheGrid) {
  EXPECT_GT(block_of(leaps(0), "intonation")[middle_c_octave], 0.7);
  EXPECT_LT(block_of(leaps(0.4), "intonation")[middle_c_octave], 0.3);
}

TEST(Pooled, TextureHasHighContrastForTonesAndLowForNoise) {
  constexpr std::size_t contrast_values = 18;
  Signal buzz = noise(4, 1, 0.0001F);
  for (int partial = 1; partial <= 50; ++partial) mix_into(buzz, sine(150 * partial, 4, 0.01F));
  const auto contrast_of = [](const Signal& signal) {
    std::vector<float> texture = block_of(signal, "texture");
    texture.resize(contrast_values);
    return texture;
  };
  EXPECT_THAT(contrast_of(buzz), Each(Gt(15)));
  EXPECT_THAT(contrast_of(noise(4, 1)), Each(Lt(3)));
}

TEST(Pooled, HasTheSameFiniteBlocksForDegenerateSound) {
  Signal one_click = silence(40);
  mix_into(one_click, noise(0.6, 1));
  mix_into(one_click, noise(0.6, 1), 39);
  for (const auto kind : {FingerprintKind::standard, FingerprintKind::classic}) {
    const Pooled usual = pooled_of(play({.bars = 2}), kind);
    for (const Signal& signal : {noise(1.05, 1), sine(440, 1.05), sine(9'900, 3, 1), one_click,
                                 Signal(3 * sample_rate_hz, 1), noise(2, 1, 1e6F)}) {
      const Pooled pooled = pooled_of(signal, kind);
      ASSERT_EQ(pooled.size(), usual.size());
      for (const auto& [name, part] : pooled) {
        EXPECT_EQ(part.values.size(), usual.at(name).values.size()) << name;
        EXPECT_TRUE(all_finite(part.values) && all_finite(part.half_difference)) << name;
      }
    }
  }
}

TEST(Pooled, ClassicHoldsTheMeansThatThePaperLists) {
  constexpr std::size_t bin = 41;  // 441 Hz: an A.
  const double hz = static_cast<double>(bin) * sample_rate_hz / window_samples;
  const Pooled pooled = pooled_of(sine(hz, 10, 1), FingerprintKind::classic);
  EXPECT_EQ(block(pooled, root_power_block).size(), 1025);
  EXPECT_EQ(block(pooled, "mfcc").size(), 13);
  EXPECT_EQ(block(pooled, "chroma").size(), 12);
  EXPECT_EQ(block(pooled, "tempo").size(), 2);
  EXPECT_NEAR(block(pooled, root_power_block)[bin], window_samples / 4.0, 3);
  EXPECT_EQ(largest_of(block(pooled, "chroma")), 9);
}

TEST(Pooled, SurvivesEncodingInFourAndAHalfKilobytes) {
  const Pooled pooled = pooled_of(play({.bars = 2}));
  EXPECT_EQ(decode_pooled(encode(pooled)), pooled);
  EXPECT_LE(encode(pooled).size(), 4608);
}

TEST(Pooled, RefusesDamagedBytes) {
  constexpr Half infinity{0x7C00};
  Bytes cut = encode({{"a", {{Half{}}, {}}}});
  cut.pop_back();
  EXPECT_THROW(decode_pooled(cut), Error);
  EXPECT_THROW(decode_pooled(encode({{"a", {{infinity}, {}}}})), Error);
  EXPECT_THROW(decode_pooled(encode({{"a", {{Half{}}, {Half{}, Half{}}}}})), Error);
}

}  // namespace
}  // namespace akin::testing
