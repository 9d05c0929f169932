#include "common/features/beat_pattern.h"

#include <algorithm>
#include <cmath>

#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/dsp/statistics.h"
#include "common/features/onset_strength.h"
#include "common/features/segment.h"

namespace akin {
namespace {

/// Bass drum, snare, voice and cymbals.
constexpr std::size_t pattern_registers = 4;

constexpr std::size_t lags = pattern_beats * parts_per_beat;

/// A register whose onsets vary less than this, in dB² a part, has no pattern.
constexpr float still_variance = 0.01F;

/// A row for each part of each beat, from `onsets`, which has one for each frame.
Matrix on_beat_grid(const Matrix& onsets, std::span<const double> beat_times,
                    double start_seconds) {
  Matrix grid((beat_times.size() - 1) * parts_per_beat, onsets.columns());
  for (std::size_t part = 0; part < grid.rows(); ++part) {
    const std::size_t beat = part / parts_per_beat;
    const double frames_per_part =
        (beat_times[beat + 1] - beat_times[beat]) * frames_per_second / parts_per_beat;
    const double centre = (beat_times[beat] - start_seconds) * frames_per_second +
                          part % parts_per_beat * frames_per_part;
    // A triangle as wide as the wider of a part and a frame passes over no onset.
    const double reach = std::max(frames_per_part, 1.0);
    for (std::size_t frame = std::max(std::ceil(centre - reach), 0.0);
         frame < onsets.rows() && frame < centre + reach; ++frame) {
      add_scaled(grid.row(part), onsets.row(frame), 1 - std::abs(frame - centre) / reach);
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
    const auto parts = series.row(row);
    const float variance = dot(parts, parts) / parts.size() + still_variance;
    for (std::size_t lag = 1; lag <= lags; ++lag) {
      const std::size_t overlap = parts.size() - lag;
      pattern(row, lag - 1) = dot(parts.first(overlap), parts.last(overlap)) / overlap / variance;
    }
  }
  return pattern;
}

}  // namespace akin
