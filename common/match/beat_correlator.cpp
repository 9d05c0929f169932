#include "common/match/beat_correlator.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include "common/dsp/correlation.h"
#include "common/dsp/kernels.h"
#include "common/match/beat_changes.h"

namespace akin {
namespace {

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

}  // namespace

BeatCorrelator::BeatCorrelator(const Harmony& seed)
    : seed_(&seed), levels_{{{seed.beats}, {seed.fast_beats}, {halves_of(seed.beats)}}} {}

BeatPeak BeatCorrelator::correlate(const Harmony& other) {
  std::optional<BeatPeak> best;
  const auto try_pair = [&](Level& level, const BeatChroma& beats) {
    if (!are_comparable(beat_length_frames(level.beats), beat_length_frames(beats))) return;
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
    transform_changes(seed_beats, fft);
    seed_spectrum.assign(fft.spectrum().begin(), fft.spectrum().end());
  }
  transform_changes(beats, fft);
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
