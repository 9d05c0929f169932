#include "common/match/beat_correlator.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "common/dsp/correlation.h"
#include "common/dsp/kernels.h"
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

std::size_t beats_used(const BeatChroma& beats) { return std::min(beats.chroma.rows(), max_beats); }

double mean_length_frames(const BeatChroma& beats) {
  const auto used = std::span(beats.length_frames).first(beats_used(beats));
  return static_cast<double>(std::accumulate(used.begin(), used.end(), 0)) / used.size();
}

/// Transforms the changes of chroma, laid out with a row for each pitch class.
void transform(const BeatChroma& beats, RealFft& fft) {
  const std::span<float> signal = fft.signal();
  const std::size_t size = signal.size() / pitch_classes;
  std::ranges::fill(signal, 0);
  PitchClasses average = unit_chroma(beats.chroma.row(0));
  for (std::size_t beat = 1; beat < beats_used(beats); ++beat) {
    PitchClasses change = unit_chroma(beats.chroma.row(beat));
    const float rate = std::max(1 - high_pass_pole, 1.0F / (beat + 1));
    float squares = least_change * least_change;
    for (std::size_t i = 0; i < pitch_classes; ++i) {
      change[i] -= average[i];
      average[i] += rate * change[i];
      squares += change[i] * change[i];
    }
    const float gain = 1 / std::sqrt(squares);
    for (std::size_t i = 0; i < pitch_classes; ++i) signal[i * size + beat] = gain * change[i];
  }
  fft.forward();
  flatten_halfway(fft.spectrum(), spectrum_floor * beats_used(beats));
}

}  // namespace

BeatPeak BeatCorrelator::correlate(const Harmony& other) {
  BeatPeak best;
  for (const BeatChroma* seed_beats : {&seed_->beats, &seed_->fast_beats}) {
    for (const BeatChroma* beats : {&other.beats, &other.fast_beats}) {
      if (std::min(beats_used(*seed_beats), beats_used(*beats)) < min_beats) continue;
      const double ratio = mean_length_frames(*seed_beats) / mean_length_frames(*beats);
      if (std::max(ratio, 1 / ratio) > max_tempo_ratio) continue;
      const BeatPeak peak = correlate_levels(*seed_beats, other, *beats);
      if (peak.prominence > best.prominence) best = peak;
    }
  }
  return best;
}

BeatPeak BeatCorrelator::correlate_levels(const BeatChroma& seed_beats, const Harmony& other,
                                          const BeatChroma& beats) {
  const std::size_t seed_count = beats_used(seed_beats);
  const std::size_t count = beats_used(beats);
  const std::size_t size = fast_fft_size(seed_count + count);
  RealFft& fft = ffts_.try_emplace(size, size, pitch_classes).first->second;
  Spectrum& seed_spectrum = seed_spectra_[{&seed_beats, size}];
  if (seed_spectrum.empty()) {
    transform(seed_beats, fft);
    seed_spectrum.assign(fft.spectrum().begin(), fft.spectrum().end());
  }
  transform(beats, fft);
  multiply_conjugate(fft.spectrum(), seed_spectrum);
  fft.inverse();

  const std::span<const float> surface = fft.signal();
  const float deviation =
      std::sqrt(dot(surface, surface) / (pitch_classes * std::max(seed_count, count)));
  if (deviation == 0) return {};
  const std::size_t peak = index_of_largest(surface);
  const float chance = std::sqrt(2 * std::log(pitch_classes * std::max(seed_count, count)));

  const std::size_t lag = peak % size;
  const std::size_t first = lag < count ? lag : 0;
  const std::size_t seed_first = lag < count ? 0 : size - lag;
  if (seed_first >= seed_count) return {};
  const std::size_t overlap = std::min(count - first, seed_count - seed_first);
  const double seed_start = beat_seconds(*seed_, seed_beats, seed_first);
  const double start = beat_seconds(other, beats, first);
  const double length = beat_seconds(other, beats, first + overlap) - start;
  const double seed_length = beat_seconds(*seed_, seed_beats, seed_first + overlap) - seed_start;
  return {.prominence = surface[peak] / deviation - chance,
          .passage = {.seed_start_seconds = seed_start,
                      .start_seconds = start,
                      .length_seconds = length,
                      .semitones = nearest_semitones(peak / size),
                      .tempo_ratio = seed_length / length}};
}

}  // namespace akin
