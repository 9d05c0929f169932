#include "common/features/rhythm/beat_pattern.h"

#include <algorithm>
#include <cmath>

#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/dsp/statistics.h"
#include "common/features/rhythm/onset_strength.h"

namespace akin {
namespace {

/// Bass drum, snare, voice and cymbals.
constexpr std::size_t pattern_registers = 4;

constexpr std::size_t lags = pattern_beats * subdivisions_per_beat;

/// A register whose onsets vary less than this, in dB² a subdivision, has no pattern.
constexpr float still_variance = 0.01F;

/// A row for each subdivision of each beat, from `onsets`, which has one for each frame.
Matrix on_beat_grid(const Matrix& onsets, std::span<const double> beat_times,
                    double start_seconds) {
  Matrix grid((beat_times.size() - 1) * subdivisions_per_beat, onsets.columns());
  for (std::size_t subdivision = 0; subdivision < grid.rows(); ++subdivision) {
    const std::size_t beat = subdivision / subdivisions_per_beat;
    const double frames_per_subdivision =
        (beat_times[beat + 1] - beat_times[beat]) * frames_per_second / subdivisions_per_beat;
    const double centre = (beat_times[beat] - start_seconds) * frames_per_second +
                          subdivision % subdivisions_per_beat * frames_per_subdivision;
    // A triangle as wide as the wider of a subdivision and a frame passes over no onset.
    const double reach = std::max(frames_per_subdivision, 1.0);
    for (std::size_t frame = std::max(std::ceil(centre - reach), 0.0);
         frame < onsets.rows() && frame < centre + reach; ++frame) {
      add_scaled(grid.row(subdivision), onsets.row(frame), 1 - std::abs(frame - centre) / reach);
    }
  }
  return grid;
}

}  // namespace

Matrix find_beat_pattern(const Frames& frames, std::span<const double> beat_times) {
  if (beat_times.size() < pattern_beats * 3 / 2) return {0, lags};
  const Matrix onsets =
      merge_columns(transposed(find_onset_strength(frames).by_register), pattern_registers);
  const Matrix series = transposed(centred(on_beat_grid(onsets, beat_times, frames.start_seconds)));
  Matrix pattern(pattern_registers, lags);
  for (std::size_t row = 0; row < pattern_registers; ++row) {
    const auto strengths = series.row(row);
    const float variance = dot(strengths, strengths) / strengths.size() + still_variance;
    for (std::size_t lag = 1; lag <= lags; ++lag) {
      const std::size_t overlap = strengths.size() - lag;
      pattern(row, lag - 1) =
          dot(strengths.first(overlap), strengths.last(overlap)) / overlap / variance;
    }
  }
  return pattern;
}

}  // namespace akin
