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

/// Unrelated songs share chords far more often than tunes, so the melody outweighs all the rest.
constexpr float melody_weight = 2.3F;
constexpr float melody_mean_share = 0.8F;

/// Passage vectors keep only slow changes, which say less of a melody.
constexpr float mixed_melody_weight = 1.2F;

/// Singers come early or late, and slide. So a slice takes in this much of the half slice on either
/// side, and a note this much of the semitone on either side.
constexpr float timing_share = 0.5F;
constexpr float slide_share = 0.2F;

/// A note's third harmonic is often taken for the note itself.
constexpr float melody_fifth_share = 0.15F;

/// A row of unit length for each of `slices`, or of zeros where the melody has none.
Matrix slices_of(const Melody& melody, std::size_t slices) {
  Matrix rows(slices, pitch_classes);
  const std::size_t count = std::min(slices, melody.early.rows());
  PitchVector before;
  PitchVector early = unit_chroma(melody.early.row(0));
  for (std::size_t slice = 0; slice < count; ++slice) {
    const PitchVector late = unit_chroma(melody.late.row(slice));
    const PitchVector after =
        slice + 1 < count ? unit_chroma(melody.early.row(slice + 1)) : PitchVector();
    const PitchVector heard = early + late + (before + after) * timing_share;
    (heard + heard.semitones() * slide_share - heard.fifths() * melody_fifth_share)
        .normalised(1e-6F)
        .store(&rows(slice, 0));
    before = late;
    early = after;
  }
  return rows;
}

/// Fills one voice of `profile`, from column `first` on, with `finish(at(slice) - share * mean)`.
void fill_voice(Matrix& profile, std::size_t first, float share, auto at, auto finish) {
  const std::size_t count = profile.rows();
  PitchVector total;
  for (std::size_t slice = 0; slice < count; ++slice) {
    const PitchVector classes = at(slice);
    classes.store(&profile(slice, first));
    total = total + classes;
  }
  const PitchVector usual = total * (share / count);
  for (std::size_t slice = 0; slice < count; ++slice) {
    finish(PitchVector(&profile(slice, first)) - usual).store(&profile(slice, first));
  }
}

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

Matrix mixed_chroma(const Music& music) {
  Matrix mixed = mixed_chroma(music.harmony);
  if (music.melody)
    add_scaled(mixed.values(), slices_of(*music.melody, music.slices()).values(),
               mixed_melody_weight);
  return mixed;
}

Matrix profile_of(const Music& music) {
  const Harmony& harmony = music.harmony;
  Matrix profile(music.slices(), profile_columns);
  std::size_t first = 0;
  for (const Chroma* chroma : {&harmony.bass, &harmony.chroma, &harmony.treble}) {
    const float weight = chroma == &harmony.bass ? bass_weight : 1;
    fill_voice(
        profile, first, mean_share,
        [&](std::size_t slice) { return unit_chroma(chroma->row(slice)); },
        [&](const PitchVector& classes) {
          return (classes - classes.fifths() * fifth_share).normalised(1e-6F) * weight;
        });
    first += pitch_classes;
  }
  if (music.melody) {
    const Matrix melody = slices_of(*music.melody, music.slices());
    fill_voice(
        profile, first, melody_mean_share,
        [&](std::size_t slice) { return PitchVector(&melody(slice, 0)); },
        [](const PitchVector& classes) { return classes.normalised(0.01F) * melody_weight; });
  }
  return profile;
}

Matrix without_melody(Matrix profile) {
  for (std::size_t slice = 0; slice < profile.rows(); ++slice)
    std::ranges::fill(profile.row(slice).last(pitch_classes), 0);
  return profile;
}

float doubling_in(const Matrix& profile) {
  const auto product_in = [](std::span<const float> row) {
    const float* const bass = row.data();
    return PitchVector(bass).dot(PitchVector(bass + pitch_classes) +
                                 PitchVector(bass + 2 * pitch_classes));
  };
  float total = 0;
  for (std::size_t slice = 0, count = profile.rows(); slice < count; ++slice)
    total += product_in(profile.row(slice));
  return (total / profile.rows() - product_in(column_means(profile))) / (2 * bass_weight);
}

Matrix rows_in(const Matrix& slices, SliceRange range) {
  return row_range(slices, range.first, range.count);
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
