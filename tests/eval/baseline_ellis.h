#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <span>
#include <vector>

#include "common/dsp/correlation.h"
#include "common/dsp/fft.h"
#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/dsp/statistics.h"
#include "common/features/frames/frames.h"
#include "common/features/harmony/harmony.h"
#include "common/features/harmony/notes.h"
#include "common/features/pooled/mfcc.h"
#include "common/features/pooled/segment.h"

// The methods of Ellis, Cotton and Mandel, "Cross-correlation of beat-synchronous representations
// for music similarity" (2008). docs/papers.md lists what had to be chosen.

namespace akin::ellis {

/// One metrical level of a track. Each table has a row for each beat, and 12 columns.
struct Beats {
  Matrix chroma;
  Matrix mfcc;
  std::size_t boundary = 0;  ///< The beat of greatest contrast.
};

/// Filters out what changes slowly, and scales the rest so that correlations lie within ±1.
inline Matrix high_passed(const Matrix& beats) {
  constexpr float pole = 0.9F;
  Matrix changes = row_differences(beats, 1);
  for (std::size_t beat = 1; beat < changes.rows(); ++beat) {
    add_scaled(changes.row(beat), changes.row(beat - 1), pole);
  }
  scale(changes.values(), 1 / std::sqrt(dot(changes.values(), changes.values()) + 1e-6F));
  return changes;
}

/// Where one Gaussian before and another after explain the beats best.
inline std::size_t greatest_contrast(const Matrix& beats) {
  constexpr std::size_t margin_beats = 16;
  const auto cost = [&](std::size_t first, std::size_t count) {
    float total = 0;
    for (const float variance : column_variances(row_range(beats, first, count))) {
      total += count * std::log(variance + 1e-3F);
    }
    return total;
  };
  std::pair<float, std::size_t> best(INFINITY, 0);
  for (std::size_t beat = margin_beats; beat + margin_beats <= beats.rows(); ++beat) {
    best = std::min(best, {cost(0, beat) + cost(beat, beats.rows() - beat), beat});
  }
  return best.second;
}

/// `level` has at least two beats.
inline Beats beats_of(const Frames& frames, const BeatChroma& level) {
  Matrix chroma({level.chroma.values().begin(), level.chroma.values().end()}, pitch_classes);
  raise(chroma.values(), 0.5F);
  normalise_rows(chroma);

  Matrix bands(0, mel_bands);
  std::size_t frame = level.first_frame;
  for (const std::size_t length : level.length_frames) {
    bands.append(column_means(frames.bands.read(frame, length)));
    frame += length;
  }
  // The first coefficient is loudness, and the next 12 are given one variance.
  Matrix cepstra = transposed(centred(mfcc(bands, 1 + pitch_classes)));
  normalise_rows(cepstra);
  cepstra = transposed(row_range(cepstra, 1, pitch_classes));
  scale(cepstra.values(), std::sqrt(static_cast<float>(cepstra.rows())));
  return {high_passed(chroma), high_passed(cepstra), greatest_contrast(cepstra)};
}

/// The tapped level and the fast one, if the track has them.
inline std::vector<Beats> levels_of(const Frames& frames, const Harmony& harmony) {
  std::vector<Beats> levels;
  for (const BeatChroma* level : {&harmony.beats, &harmony.fast_beats}) {
    if (level->chroma.rows() > 1) levels.push_back(beats_of(frames, *level));
  }
  return levels;
}

/// A row for each rotation of the columns, and a column for each lag of `b` behind `a`.
inline Matrix cross_correlation(const Matrix& a, const Matrix& b) {
  const std::size_t size = fast_fft_size(a.rows() + b.rows());
  RealFft fft(size, pitch_classes);
  const auto transform = [&](const Matrix& beats) {
    std::ranges::fill(fft.signal(), 0);
    const Matrix series = transposed(beats);
    for (std::size_t row = 0; row < pitch_classes; ++row) {
      std::ranges::copy(series.row(row), fft.signal().begin() + row * size);
    }
    fft.forward();
  };
  transform(a);
  const std::vector<std::complex<float>> spectrum(fft.spectrum().begin(), fft.spectrum().end());
  transform(b);
  multiply_conjugate(fft.spectrum(), spectrum);
  fft.inverse();
  scale(fft.signal(), 1.0F / fft.signal().size());
  return {{fft.signal().begin(), fft.signal().end()}, size};
}

struct Peaks {
  float chroma = 0;
  float mfcc = 0;
  float both = 0;
  float at_boundary = 0;  ///< Of both, at the one lag that brings the boundaries together.
};

/// The highest over all pairs of levels.
inline Peaks correlate(std::span<const Beats> a_levels, std::span<const Beats> b_levels) {
  Peaks peaks;
  for (const Beats& a : a_levels) {
    for (const Beats& b : b_levels) {
      const Matrix chroma = cross_correlation(a.chroma, b.chroma);
      const Matrix cepstra = cross_correlation(a.mfcc, b.mfcc);
      const std::size_t boundary_lag =
          (chroma.columns() + b.boundary - a.boundary) % chroma.columns();
      for (std::size_t lag = 0; lag < chroma.columns(); ++lag) {
        float best_key = chroma(0, lag);
        for (std::size_t key = 1; key < pitch_classes; ++key) {
          best_key = std::max(best_key, chroma(key, lag));
        }
        const float both = best_key + cepstra(0, lag);
        peaks.chroma = std::max(peaks.chroma, best_key);
        peaks.mfcc = std::max(peaks.mfcc, cepstra(0, lag));
        peaks.both = std::max(peaks.both, both);
        if (lag == boundary_lag) peaks.at_boundary = std::max(peaks.at_boundary, both);
      }
    }
  }
  return peaks;
}

/// Whether two tempos are within 5% of each other.
inline bool tempos_agree(float a_bpm, float b_bpm) {
  return std::abs(a_bpm - b_bpm) <= 0.05F * std::max(a_bpm, b_bpm);
}

/// The baseline's spectral path: the mean and the covariance of 20 MFCCs.
inline std::vector<float> spectral_features(const Frames& frames) {
  const Matrix cepstra = mfcc(frames.bands.read(0, frames.bands.rows()), 20);
  const Matrix products = column_products(centred(cepstra));
  std::vector<float> features = column_means(cepstra);
  for (std::size_t row = 0; row < products.rows(); ++row) {
    for (const float product : products.row(row).subspan(row)) {
      features.push_back(product / cepstra.rows());
    }
  }
  return features;
}

/// The baseline's temporal path: for each of 4 registers, the mean spectrum of its level over
/// windows of 6 s, in decibels, at rates up to 10 Hz.
inline std::vector<float> temporal_features(const Frames& frames) {
  constexpr std::size_t registers = 4;
  constexpr std::size_t window_frames = 256;
  constexpr std::size_t rates = 60;
  Matrix spectra(0, registers * rates);
  RealFft fft(window_frames);
  std::array<float, rates> power;
  for (std::size_t first = 0; first + window_frames <= frames.bands.rows();
       first += window_frames / 2) {
    const Matrix levels =
        transposed(merge_columns(frames.bands.read(first, window_frames), registers));
    for (std::size_t row = 0; row < registers; ++row) {
      std::ranges::copy(levels.row(row), fft.signal().begin());
      fft.forward();
      squared_magnitude(fft.spectrum().subspan(1, rates), power);
      to_decibels(power, 1, power);
      spectra.append(power);
    }
  }
  return column_means(spectra);
}

}  // namespace akin::ellis
