#include "common/match/beat_changes.h"

#include <algorithm>
#include <numeric>

#include "common/dsp/correlation.h"
#include "common/match/pitch_vector.h"
#include "common/match/profile.h"

namespace akin {
namespace {

/// Fewer beats than this match anything.
constexpr std::size_t min_beats = 8;

/// Only so many beats from the start are used, which bounds the cost of an hours-long mix.
constexpr std::size_t max_beats = 2048;

/// Levels are an octave apart, so a pair further apart than this is not the nearest pair.
constexpr double max_tempo_ratio = 1.5;

/// The pole of a high-pass filter along time, which takes out the key and leaves the changes.
constexpr float high_pass_pole = 0.9F;

/// Every beat's change counts alike, except that smaller ones than this are mostly noise.
constexpr float least_change = 0.2F;

/// The spectrum is flattened halfway, down to this share of its mean power. That sharpens a true
/// peak, and turns down what repeats (Knapp and Carter's generalised correlation, 1976).
constexpr float spectrum_floor = 0.02F;

}  // namespace

std::size_t beats_used(const BeatChroma& beats) { return std::min(beats.chroma.rows(), max_beats); }

double beat_length_frames(const BeatChroma& beats) {
  const auto used = std::span(beats.length_frames).first(beats_used(beats));
  return used.size() < min_beats
             ? 0
             : static_cast<double>(std::accumulate(used.begin(), used.end(), 0)) / used.size();
}

bool are_comparable(double a_frames, double b_frames) {
  const auto [shorter, longer] = std::minmax(a_frames, b_frames);
  return shorter > 0 && longer / shorter <= max_tempo_ratio;
}

BeatChroma halves_of(const BeatChroma& beats) {
  BeatChroma halves{.first_frame = beats.first_frame, .chroma = Chroma(0, pitch_classes)};
  for (std::size_t beat = 0; beat < beats_used(beats); ++beat) {
    const int length = beats.length_frames[beat];
    for (const int half : {length - length / 2, length / 2}) {
      if (half == 0) continue;
      halves.length_frames.push_back(half);
      halves.chroma.append(beats.chroma.row(beat));
    }
  }
  return halves;
}

void transform_changes(const BeatChroma& beats, CircleFft& fft) {
  const std::span<float> signal = fft.signal();
  const std::size_t size = signal.size() / pitch_classes;
  std::ranges::fill(signal, 0);
  PitchVector average = unit_chroma(beats.chroma.row(0));
  for (std::size_t beat = 1, place = 1, count = beats_used(beats); beat < count; ++beat, ++place) {
    const PitchVector change = unit_chroma(beats.chroma.row(beat)) - average;
    average = average + change * std::max(1 - high_pass_pole, 1.0F / (beat + 1));
    PitchClasses values;
    change.normalised(least_change * least_change).store(values.data());
    if (place == size) place = 0;
    for (std::size_t i = 0; i < pitch_classes; ++i) signal[i * size + place] += values[i];
  }
  fft.forward();
  flatten_halfway(fft.spectrum(), spectrum_floor * beats_used(beats));
}

}  // namespace akin
