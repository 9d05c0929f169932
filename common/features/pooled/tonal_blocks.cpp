#include "common/features/pooled/tonal_blocks.h"

#include <array>
#include <cmath>
#include <initializer_list>
#include <numbers>

#include "common/dsp/linear_algebra.h"
#include "common/dsp/statistics.h"
#include "common/features/frames/pitch_spectrum.h"
#include "common/features/harmony/notes.h"

namespace akin {
namespace {

constexpr std::array<std::size_t, 6> chord_lags_steps = {1, 2, 4, 8, 16, 32};
constexpr std::array<std::size_t, 3> note_lags_steps = {2, 5, 11};

constexpr std::size_t bins_per_octave = pitch_classes * bins_per_note;

/// For each of `frequencies`, in cycles a row, the cosine's row and then the sine's.
Matrix fourier_basis(std::size_t size, std::initializer_list<std::size_t> frequencies) {
  Matrix basis(0, size);
  for (const std::size_t frequency : frequencies) {
    Matrix pair(2, size);
    for (std::size_t i = 0; i < size; ++i) {
      const double angle = 2 * std::numbers::pi * frequency * i / size;
      pair(0, i) = std::cos(angle);
      pair(1, i) = std::sin(angle);
    }
    basis.append(pair.values());
  }
  return basis;
}

/// The length of each pair of neighbouring columns.
Matrix magnitudes(const Matrix& pairs) {
  Matrix lengths(pairs.rows(), pairs.columns() / 2);
  for (std::size_t i = 0; i < lengths.values().size(); ++i) {
    const float real = pairs.values()[2 * i];
    const float imaginary = pairs.values()[2 * i + 1];
    lengths.values()[i] = std::sqrt(real * real + imaginary * imaginary);
  }
  return lengths;
}

void append(BlockValues& values, const BlockValues& more) { values.append_range(more); }

void append_means_and_spreads(BlockValues& values, const Matrix& table) {
  append(values, column_means(table));
  for (const float variance : column_variances(table)) values.push_back(std::sqrt(variance));
}

/// For each row of a pitch spectrum and each octave, the share of its weight that repeats every
/// semitone, whatever the tuning.
Matrix grid_shares(const Matrix& pitch) {
  static const Matrix basis = fourier_basis(bins_per_octave, {0, pitch_classes});
  const Matrix octaves({pitch.values().begin(), pitch.values().end()}, bins_per_octave);
  const Matrix weights = magnitudes(row_products(octaves, basis));
  Matrix shares(pitch.rows(), texture_registers);
  for (std::size_t i = 0; i < weights.rows(); ++i) {
    shares.values()[i] = weights(i, 0) > 0 ? weights(i, 1) / weights(i, 0) : 0;
  }
  return shares;
}

}  // namespace

BlockValues chroma_means(const Segment& segment) { return column_means(segment.chroma); }

BlockValues chord_character(const Segment& segment) {
  static const Matrix basis = fourier_basis(pitch_classes, {0, 1, 2, 3, 4, 5, 6});
  BlockValues values;
  append_means_and_spreads(values, magnitudes(row_products(segment.chroma, basis)));
  for (const std::size_t lag : chord_lags_steps) {
    append_means_and_spreads(values, self_similarity(segment.chroma, 1, lag));
  }
  return values;
}

BlockValues sustain(const Segment& segment) {
  BlockValues values;
  for (const std::size_t lag : note_lags_steps) {
    append(values, column_means(self_similarity(segment.octaves, texture_registers, lag)));
  }
  return values;
}

BlockValues intonation(const Segment& segment) {
  BlockValues values = column_means(grid_shares(Matrix(column_means(segment.pitch), pitch_bins)));
  append(values, column_means(grid_shares(segment.pitch)));
  return values;
}

}  // namespace akin
