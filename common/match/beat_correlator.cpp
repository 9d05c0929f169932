#include "common/match/beat_correlator.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>

#include "common/dsp/correlation.h"
#include "common/dsp/kernels.h"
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

std::size_t beats_used(const BeatChroma& beats) { return std::min(beats.chroma.rows(), max_beats); }

double mean_length_frames(const BeatChroma& beats) {
  const auto used = std::span(beats.length_frames).first(beats_used(beats));
  return static_cast<double>(std::accumulate(used.begin(), used.end(), 0)) / used.size();
}

bool are_comparable(const BeatChroma& a, const BeatChroma& b) {
  if (std::min(beats_used(a), beats_used(b)) < min_beats) return false;
  const double ratio = mean_length_frames(a) / mean_length_frames(b);
  return std::max(ratio, 1 / ratio) <= max_tempo_ratio;
}

/// The level of half beats, each with the chroma of its beat.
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

/// Pairs each slice of the other track with the seed's at the same point of the same beat.
std::vector<Cell> path_through(const std::vector<double>& seed_times,
                               const std::vector<double>& times, Cell end) {
  std::vector<Cell> path;
  std::size_t slice = std::lround(times.front() / slice_seconds);
  for (std::size_t beat = 0; beat + 1 < times.size(); ++beat) {
    for (; (slice + 0.5) * slice_seconds < times[beat + 1]; ++slice) {
      const double phase =
          ((slice + 0.5) * slice_seconds - times[beat]) / (times[beat + 1] - times[beat]);
      const std::size_t seed_slice =
          std::lerp(seed_times[beat], seed_times[beat + 1], std::max(phase, 0.0)) / slice_seconds;
      if (seed_slice < end.a && slice < end.b) path.push_back({seed_slice, slice});
    }
  }
  return path;
}

/// Transforms the changes of chroma, laid out with a row for each pitch class.
void transform(const BeatChroma& beats, CircleFft& fft) {
  const std::span<float> signal = fft.signal();
  const std::size_t size = signal.size() / pitch_classes;
  std::ranges::fill(signal, 0);
  PitchVector average = unit_chroma(beats.chroma.row(0));
  for (std::size_t beat = 1, count = beats_used(beats); beat < count; ++beat) {
    const PitchVector change = unit_chroma(beats.chroma.row(beat)) - average;
    average = average + change * std::max(1 - high_pass_pole, 1.0F / (beat + 1));
    PitchClasses values;
    change.normalised(least_change * least_change).store(values.data());
    for (std::size_t i = 0; i < pitch_classes; ++i) signal[i * size + beat] = values[i];
  }
  fft.forward();
  flatten_halfway(fft.spectrum(), spectrum_floor * beats_used(beats));
}

}  // namespace

BeatCorrelator::BeatCorrelator(const Harmony& seed)
    : seed_(&seed), levels_{{{seed.beats}, {seed.fast_beats}, {halves_of(seed.beats)}}} {}

BeatPeak BeatCorrelator::correlate(const Harmony& other) {
  std::optional<BeatPeak> best;
  const auto try_pair = [&](Level& level, const BeatChroma& beats) {
    if (!are_comparable(level.beats, beats)) return;
    BeatPeak peak = correlate_levels(level, other, beats);
    if (!best || peak.prominence > best->prominence) best = std::move(peak);
  };
  auto& [tapped, fast, halves] = levels_;
  for (const BeatChroma* beats : {&other.beats, &other.fast_beats}) {
    try_pair(tapped, *beats);
    try_pair(fast, *beats);
  }
  // In swing or compound time, one track's beat can fall between the other's two levels.
  if (!best) {
    try_pair(halves, other.beats);
    try_pair(tapped, halves_of(other.beats));
  }
  return std::move(best).value_or(BeatPeak{});
}

BeatPeak BeatCorrelator::correlate_levels(Level& level, const Harmony& other,
                                          const BeatChroma& beats) {
  const BeatChroma& seed_beats = level.beats;
  const std::size_t seed_count = beats_used(seed_beats);
  const std::size_t count = beats_used(beats);
  const std::size_t size = fast_fft_size(seed_count + count);
  CircleFft& fft = ffts_.try_emplace(size, size).first->second;
  Spectrum& seed_spectrum = level.spectra[size];
  if (seed_spectrum.empty()) {
    transform(seed_beats, fft);
    seed_spectrum.assign(fft.spectrum().begin(), fft.spectrum().end());
  }
  transform(beats, fft);
  multiply_conjugate(fft.spectrum(), seed_spectrum);
  fft.inverse();

  // A row for each transposition and a column for each lag. Overlaps shorten towards either end,
  // so the lags hold the energy of about as many full overlaps as the longer track has beats.
  const std::span<const float> surface = fft.signal();
  const float trials = pitch_classes * std::max(seed_count, count);
  const float deviation = std::sqrt(dot(surface, surface) / trials);
  if (deviation == 0) return {};
  const std::size_t peak = index_of_largest(surface);
  const float prominence = surface[peak] / deviation - std::sqrt(2 * std::log(trials));
  const std::size_t lag = peak % size;
  const std::size_t first = lag < count ? lag : 0;
  const std::size_t seed_first = lag < count ? 0 : size - lag;
  if (prominence <= 0 || seed_first >= seed_count) return {};

  const std::size_t overlap = std::min(count - first, seed_count - seed_first);
  const std::vector<double> seed_times = beat_seconds(seed_beats, seed_first, overlap);
  const std::vector<double> times = beat_seconds(beats, first, overlap);
  const double length = times.back() - times.front();
  return {.prominence = prominence,
          .passage = {.seed_start_seconds = seed_->start_seconds + seed_times.front(),
                      .start_seconds = other.start_seconds + times.front(),
                      .length_seconds = length,
                      .semitones = nearest_semitones(peak / size),
                      .tempo_ratio = (seed_times.back() - seed_times.front()) / length},
          .path = path_through(seed_times, times, {seed_->chroma.rows(), other.chroma.rows()})};
}

}  // namespace akin
