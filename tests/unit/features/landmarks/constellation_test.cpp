#include "common/features/landmarks/constellation.h"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "common/features/landmarks/peak_picker.h"
#include "common/match/trace.h"
#include "tests/support/songs.h"

namespace akin::testing {
namespace {

TEST(Constellation, IsStoredWholeWhateverTheGaps) {
  EXPECT_TRUE(rc::check([] {
    Constellation constellation{1.5, 1};
    for (const int gap : *rc::gen::container<std::vector<int>>(rc::gen::inRange(0, 200))) {
      constellation.frames += gap;
      constellation.peaks.push_back(
          {constellation.frames - 1,
           *rc::gen::inRange<std::uint16_t>(1, end_peak_bin * tones_per_bin)});
    }
    RC_ASSERT(decode_constellation(encode(constellation)) == constellation);
  }));
}

TEST(Constellation, IsRefusedWithAPeakPastItsEnd) {
  EXPECT_ANY_THROW(decode_constellation(encode(Constellation{0, 10, {{10, 100}}})));
}

TEST(PeakPicker, PlacesAToneInTimeAndFrequency) {
  Signal signal = noise(4, 1, 0.001F);
  mix_into(signal, sine(1000, 0.1), 2);
  Stft stft;
  PeakPicker picker(stored_peaks_per_second);
  stft.push(signal, [&](std::span<const float> power) { picker.push(power); });
  const std::vector<Peak> peaks = std::move(picker).finish();
  const Peak strongest = std::ranges::min(peaks_between(peaks, 80, 96), {}, &Peak::rank);
  EXPECT_NEAR(strongest.frame / frames_per_second, 2.04, 0.05);
  EXPECT_NEAR(1.0 * strongest.tone / tones_per_bin * sample_rate_hz / window_samples, 1000, 4);
  EXPECT_NEAR(peaks.size(), 4 * stored_peaks_per_second, 20);
}

TEST(PeakPicker, FindsMostPeaksAgainWhereverARecordingIsCut) {
  const Signal song = play({1});
  const Constellation whole = recording_of(song).constellation.value();
  for (const double start_seconds : {5.0, 5.006, 5.012}) {
    const Constellation part = recording_of(cut(song, start_seconds, 10)).constellation.value();
    const Trace found =
        trace(whole.peaks, part.peaks, {200, 202 + start_seconds * frames_per_second});
    EXPECT_GT(found.hit_share(), 0.5);
    EXPECT_NEAR(found.length_seconds(), 10, 1.2);
  }
}

}  // namespace
}  // namespace akin::testing
