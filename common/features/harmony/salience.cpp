#include "common/features/harmony/salience.h"

#include <algorithm>
#include <array>

#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"

namespace akin {
namespace {

/// Chords are held and tunes move, so each note is discounted by this share of its mean strength
/// within half a second either way.
constexpr float held_share = 0.6F;
constexpr std::size_t held_reach_steps = 6;

/// Semitones from a note up to each of its first harmonics.
constexpr std::array<std::size_t, 6> harmonic_offsets = {0, 12, 19, 24, 28, 31};

/// Each harmonic counts this much less than the one before, or the octave below would win.
constexpr float harmonic_decay = 0.8F;

/// A bell over the notes keeps the melody off the bass line and the overtones.
constexpr float centre_note = 65;

/// A row for each melody note: how much each note's strength speaks for it.
Matrix harmonic_weights(float width_notes) {
  const NoteRow bell = note_bell(centre_note, width_notes);
  Matrix weights(melody_notes, note_count);
  for (std::size_t row = 0; row < melody_notes; ++row) {
    const std::size_t note = lowest_melody_note - lowest_note + row;
    float weight = bell[note];
    for (const std::size_t offset : harmonic_offsets) {
      if (note + offset < note_count) weights(row, note + offset) = weight;
      weight *= harmonic_decay;
    }
  }
  return weights;
}

}  // namespace

Matrix melody_salience(const Notes& notes, std::size_t first, std::size_t count,
                       float width_notes) {
  const std::size_t before = std::min(first, held_reach_steps);
  const Matrix strength = notes.strength.read(first - before, before + count + held_reach_steps);
  Matrix totals(strength.rows() + 1, note_count);  // Of all the steps before each.
  for (std::size_t step = 0; step < strength.rows(); ++step) {
    std::ranges::transform(totals.row(step), strength.row(step), totals.row(step + 1).begin(),
                           std::plus());
  }

  Matrix moving = row_range(strength, before, std::min(count, strength.rows() - before));
  for (std::size_t row = 0; row < moving.rows(); ++row) {
    const std::size_t step = before + row;
    const std::size_t from = step - std::min(step, held_reach_steps);
    const std::size_t end = std::min(step + held_reach_steps + 1, strength.rows());
    add_scaled(moving.row(row), totals.row(end), -held_share / (end - from));
    add_scaled(moving.row(row), totals.row(from), held_share / (end - from));
  }
  for (float& value : moving.values()) value = std::max(value, 0.0F);
  return row_products(moving, harmonic_weights(width_notes));
}

}  // namespace akin
