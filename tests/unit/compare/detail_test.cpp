#include "common/compare/detail.h"

#include <gmock/gmock.h>

#include <algorithm>

#include "common/features/rhythm/beat_pattern.h"
#include "tests/support/errors.h"
#include "tests/support/tunes.h"

namespace akin::testing {
namespace {

using ::testing::Each;
using ::testing::FloatNear;

Signal harmonic_tone(int note, double seconds, float amplitude) {
  Signal tone = silence(seconds);
  for (int harmonic = 1; harmonic <= 4; ++harmonic) {
    mix_into(tone, sine(harmonic * note_hz(note), seconds, amplitude / harmonic));
  }
  return tone;
}

int note_at(const Detail& detail, double seconds) {
  return detail.contour.at((seconds - detail.start_seconds) * steps_per_second);
}

TEST(Contour, FollowsATuneOverAHeldChord) {
  const std::vector<int> tune = {67, 69, 71, 74, 72, 69, 65, 62, 76, 71};
  Signal signal = silence(0.5 * tune.size());
  for (const int note : {48, 52, 55}) mix_into(signal, harmonic_tone(note, 5, 0.08F));
  for (std::size_t i = 0; i < tune.size(); ++i) {
    mix_into(signal, harmonic_tone(tune[i], 0.5, 0.12F), 0.5 * i);
  }
  const Detail detail = find_detail(frames_of(signal));
  for (std::size_t i = 0; i < tune.size(); ++i) EXPECT_EQ(note_at(detail, 0.5 * i + 0.25), tune[i]);
}

TEST(Contour, RestsInASilence) {
  const Detail detail = find_detail(
      frames_of(joined({harmonic_tone(64, 1, 0.2F), silence(1), harmonic_tone(69, 1, 0.2F)})));
  EXPECT_EQ(note_at(detail, 0.5), 64);
  EXPECT_EQ(note_at(detail, 1.5), no_note);
  EXPECT_EQ(note_at(detail, 2.5), 69);
}

TEST(BeatPattern, CountsLagsInBeatsAtAnyTempo) {
  for (const double beat_seconds : {0.45, 0.7}) {
    Signal signal = noise(24 * beat_seconds, 0, 0.002F);
    std::vector<double> beats;
    for (int beat = 0; beat < 24; ++beat) {
      beats.push_back(beat * beat_seconds);
      if (beat % 3 == 0) mix_into(signal, noise(0.05, beat, 0.5F), beats.back());
    }
    const Matrix pattern = find_beat_pattern(frames_of(signal), beats);
    const auto at_beats = [&](int count) { return pattern(1, count * subdivisions_per_beat - 1); };
    EXPECT_GT(at_beats(3), 0.7);
    EXPECT_LT(at_beats(2), 0.1);
  }
}

TEST(Pauses, TellsARestFromALull) {
  const Signal loud = noise(4, 1, 0.3F);
  const Pauses pauses =
      find_pauses(frames_of(joined({loud, silence(1), loud, noise(3, 2, 0.1F), loud})));
  // The rest is deep. The lull, at 9.5 dB down, is shallow and long.
  const Pauses expected = {0, 1 / 16.0F, 3 / 16.0F, 0, 1 / 16.0F, 0, 0, 1 / 16.0F, 0};
  EXPECT_THAT(pauses, ::testing::Pointwise(FloatNear(0.01F), expected));
  EXPECT_THAT(find_pauses(frames_of(loud)), Each(FloatNear(0, 0.01F)));
}

TEST(Detail, HasASpectrogramOfBoundedSizeThatShowsARisingTone) {
  const Detail detail = find_detail(frames_of(joined({sine(300, 20), sine(3000, 20)})));
  ASSERT_EQ(detail.spectrogram.rows(), 1200);
  const auto loudest_band = [&](std::size_t row) {
    const auto bands = detail.spectrogram.row(row);
    return std::ranges::max_element(bands) - bands.begin();
  };
  EXPECT_NEAR(loudest_band(300), 4, 1);
  EXPECT_NEAR(loudest_band(900), 30, 1);
}

TEST(Detail, SurvivesEncoding) {
  const Detail detail = find_detail(frames_of(play({.bars = 4})));
  EXPECT_FALSE(detail.beat_pattern.empty());
  EXPECT_EQ(decode_detail(encode(detail)), detail);
  EXPECT_THAT([] { decode_detail(encode(Detail{})); }, Fails(Error::Kind::corrupt, "halves"));
}

}  // namespace
}  // namespace akin::testing
