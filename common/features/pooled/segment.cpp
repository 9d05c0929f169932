#include "common/features/pooled/segment.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/dsp/statistics.h"
#include "common/features/frames/frames.h"
#include "common/features/frames/pitch_spectrum.h"
#include "common/features/frames/spectral_contrast.h"
#include "common/features/harmony/notes.h"

namespace akin {
namespace {

static_assert(note_count == texture_registers * pitch_classes);
static_assert(contrast_bands == texture_registers);

/// What lies this far under the track's level says more about the codec than about the music.
constexpr float floor_db = -70;

/// A note's usual strength is near 1. This much is added, so that a rest is not minus infinity.
constexpr float strength_floor = 0.05F;

// These bring a typical song's spread in each trait to a few units, like that of a level in dB.
constexpr float strength_gain = 8;
constexpr float density_gain = 8 * pitch_classes;
constexpr float steadiness_gain = 15;

Matrix reshaped(const Matrix& table, std::size_t columns) {
  return {{table.values().begin(), table.values().end()}, columns};
}

Matrix mean_of_each_step(const Matrix& by_frame) {
  Matrix by_step(by_frame.rows() / frames_per_step, by_frame.columns());
  for (std::size_t frame = 0; frame < by_frame.rows(); ++frame) {
    add_scaled(by_step.row(frame / frames_per_step), by_frame.row(frame), 1.0F / frames_per_step);
  }
  return by_step;
}

}  // namespace

Segment::Segment(const Frames& frames, const Notes& notes, int tonic, std::size_t first_step,
                 std::size_t steps)
    : bands_db(frames.bands.read(first_step * frames_per_step, steps * frames_per_step)),
      pitch(frames.pitch.read(first_step, steps)),
      chroma(row_range(notes.chroma, first_step, steps)),
      contrast(frames.contrast.read(first_step, steps)) {
  const float track_level_db = frames.level_db;
  for (float& value : bands_db.values()) value = std::max(value - track_level_db, floor_db);
  level = mean_of_each_step(merge_columns(bands_db, texture_registers));

  for (std::size_t step = 0; step < steps; ++step) {
    const std::span<float> classes = chroma.row(step);
    std::rotate(classes.begin(), classes.begin() + tonic, classes.end());
  }
  normalise_rows(chroma);

  const Matrix note_strengths = notes.strength.read(first_step, steps);
  strength = merge_columns(note_strengths, texture_registers);
  for (float& value : strength.values()) value = strength_gain * std::log(value + strength_floor);

  Matrix each_octave = reshaped(note_strengths, pitch_classes);
  normalise_rows(each_octave);
  octaves = reshaped(each_octave, note_count);
  density = merge_columns(octaves, texture_registers);
  scale(density.values(), density_gain);

  // The first step has none before it, and takes the second's values.
  const Matrix likeness = self_similarity(octaves, texture_registers, 1);
  steadiness = row_range(likeness, 0, 1);
  steadiness.append(likeness.values());
  scale(steadiness.values(), steadiness_gain);
}

Matrix self_similarity(const Matrix& table, std::size_t groups, std::size_t lag) {
  lag = std::min(lag, 2 * table.rows() / 3);
  Matrix terms = row_range(table, lag, table.rows() - lag);
  multiply(terms.values(), table.values().first(terms.values().size()), terms.values());
  Matrix cosines = merge_columns(terms, groups);
  scale(cosines.values(), static_cast<float>(table.columns()) / groups);
  return cosines;
}

}  // namespace akin
