#include "common/match/profile.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/match/passage.h"
#include "common/match/pitch_vector.h"

namespace akin {
namespace {

/// The bass is resolved least well by the STFT, and shared most often by chance.
constexpr float bass_weight = 0.7F;

/// This much of a track's mean row is taken out. The rest says which key and mode it is in.
constexpr float mean_share = 0.5F;

/// Notes a fifth apart nearly always sound together, so each is discounted by its two neighbours.
constexpr float fifth_share = 0.3F;

}  // namespace

void transpose_down(std::span<const float> row, int semitones, std::span<float> out) {
  const std::size_t rotation = (semitones + pitch_classes) % pitch_classes;
  for (std::size_t first = 0; first < row.size(); first += pitch_classes) {
    const PitchVector classes(&row[first]);
    std::array<float, 2 * pitch_classes> twice;
    classes.store(&twice[0]);
    classes.store(&twice[pitch_classes]);
    PitchVector(&twice[rotation]).store(&out[first]);
  }
}

Matrix mixed_chroma(const Harmony& harmony) {
  Matrix mixed(harmony.chroma.rows(), pitch_classes);
  for (std::size_t slice = 0, count = mixed.rows(); slice < count; ++slice) {
    (unit_chroma(harmony.bass.row(slice)) * bass_weight + unit_chroma(harmony.chroma.row(slice)) +
     unit_chroma(harmony.treble.row(slice)))
        .store(&mixed(slice, 0));
  }
  return mixed;
}

Matrix profile_of(const Harmony& harmony) {
  const std::size_t count = harmony.chroma.rows();
  Matrix profile(count, profile_columns);
  std::size_t first = 0;
  for (const Chroma* chroma : {&harmony.bass, &harmony.chroma, &harmony.treble}) {
    PitchVector total;
    for (std::size_t slice = 0; slice < count; ++slice) {
      const PitchVector classes = unit_chroma(chroma->row(slice));
      classes.store(&profile(slice, first));
      total = total + classes;
    }
    const PitchVector usual = total * (mean_share / count);
    const float weight = chroma == &harmony.bass ? bass_weight : 1;
    for (std::size_t slice = 0; slice < count; ++slice) {
      const PitchVector classes = PitchVector(&profile(slice, first)) - usual;
      ((classes - classes.fifths() * fifth_share).normalised(1e-6F) * weight)
          .store(&profile(slice, first));
    }
    first += pitch_classes;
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
  for (std::size_t row = 0, count = result.rows(); row < count; ++row) {
    const double position = row / transform.tempo_ratio;
    const auto slice = static_cast<std::size_t>(position);
    const float share = position - slice;
    for (std::size_t first = 0; first < profile_columns; first += pitch_classes) {
      const PitchVector before(&profile(slice, first));
      const PitchVector after(&profile(std::min(slice + 1, last), first));
      (before + (after - before) * share).store(&result(row, first));
    }
  }
  transpose_down(result.values(), transform.semitones, result.values());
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
