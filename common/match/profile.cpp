#include "common/match/profile.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/match/passage.h"

namespace akin {
namespace {

/// The bass is resolved least well by the STFT, and shared most often by chance.
constexpr float bass_weight = 0.7F;

/// This much of a track's mean row is taken out. The rest says which key and mode it is in.
constexpr float mean_share = 0.5F;

/// Notes a fifth apart nearly always sound together, so each is discounted by its two neighbours.
constexpr float fifth_share = 0.3F;

}  // namespace

PitchClasses unit_chroma(std::span<const std::uint8_t> chroma) {
  int total = 0;
  int squares = 0;
  for (std::size_t i = 0; i < pitch_classes; ++i) {
    total += chroma[i];
    squares += chroma[i] * chroma[i];
  }
  const float mean = static_cast<float>(total) / pitch_classes;
  const float gain = 1 / std::sqrt(squares - total * mean + 1);
  PitchClasses classes;
  for (std::size_t i = 0; i < pitch_classes; ++i) classes[i] = (chroma[i] - mean) * gain;
  return classes;
}

void transpose_down(std::span<const float> row, int semitones, std::span<float> out) {
  const std::size_t rotation = (semitones + pitch_classes) % pitch_classes;
  for (std::size_t first = 0; first < row.size(); first += pitch_classes) {
    const auto classes = row.subspan(first, pitch_classes);
    std::ranges::rotate_copy(classes, classes.begin() + rotation, &out[first]);
  }
}

Matrix mixed_chroma(const Harmony& harmony) {
  Matrix mixed(harmony.chroma.rows(), pitch_classes);
  for (std::size_t slice = 0; slice < mixed.rows(); ++slice) {
    const PitchClasses bass = unit_chroma(harmony.bass.row(slice));
    const PitchClasses middle = unit_chroma(harmony.chroma.row(slice));
    const PitchClasses treble = unit_chroma(harmony.treble.row(slice));
    for (std::size_t i = 0; i < pitch_classes; ++i) {
      mixed(slice, i) = bass_weight * bass[i] + middle[i] + treble[i];
    }
  }
  return mixed;
}

Matrix profile_of(const Harmony& harmony) {
  Matrix profile(harmony.chroma.rows(), profile_columns);
  for (std::size_t slice = 0; slice < profile.rows(); ++slice) {
    float* out = &profile(slice, 0);
    for (const Chroma* chroma : {&harmony.bass, &harmony.chroma, &harmony.treble}) {
      out = std::ranges::copy(unit_chroma(chroma->row(slice)), out).out;
    }
  }
  const std::vector<float> mean = column_means(profile);
  for (std::size_t slice = 0; slice < profile.rows(); ++slice) {
    for (std::size_t first = 0; first < profile_columns; first += pitch_classes) {
      float* classes = &profile(slice, first);
      std::array<float, 2 * pitch_classes> twice;
      for (std::size_t i = 0; i < pitch_classes; ++i) {
        twice[i] = twice[i + pitch_classes] = classes[i] - mean_share * mean[first + i];
      }
      float squares = 1e-6F;
      for (std::size_t i = 0; i < pitch_classes; ++i) {
        classes[i] = twice[i] - fifth_share * (twice[i + 5] + twice[i + 7]);
        squares += classes[i] * classes[i];
      }
      const float gain = (first == 0 ? bass_weight : 1) / std::sqrt(squares);
      for (std::size_t i = 0; i < pitch_classes; ++i) classes[i] *= gain;
    }
  }
  return profile;
}

Matrix rows_in(const Matrix& slices, SliceRange range) {
  const auto values =
      slices.values().subspan(range.first * slices.columns(), range.count * slices.columns());
  return {{values.begin(), values.end()}, slices.columns()};
}

Matrix undo(const Transform& transform, const Matrix& profile) {
  const std::size_t last = profile.rows() - 1;
  Matrix result(1 + last * transform.tempo_ratio, profile_columns);
  for (std::size_t row = 0; row < result.rows(); ++row) {
    const double position = row / transform.tempo_ratio;
    const auto slice = static_cast<std::size_t>(position);
    const float share = position - slice;
    const auto before = profile.row(slice);
    const auto after = profile.row(std::min(slice + 1, last));
    std::array<float, profile_columns> mixed;
    for (std::size_t i = 0; i < profile_columns; ++i) {
      mixed[i] = before[i] + share * (after[i] - before[i]);
    }
    transpose_down(mixed, transform.semitones, result.row(row));
  }
  return result;
}

int likeliest_semitones(const Matrix& seed, const Matrix& other) {
  const std::vector<float> seed_mean = column_means(seed);
  const std::vector<float> other_mean = column_means(other);
  PitchClasses fits;
  for (std::size_t rotation = 0; rotation < pitch_classes; ++rotation) {
    std::array<float, profile_columns> moved;
    transpose_down(other_mean, rotation, moved);
    fits[rotation] = dot(seed_mean, moved);
  }
  return nearest_semitones(std::ranges::max_element(fits) - fits.begin());
}

}  // namespace akin
