#include "common/features/harmony/melody.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/features/frames/pitch_spectrum.h"

namespace akin {
namespace {

// From a low male voice to the top of a soprano's range.
constexpr int lowest_melody_note = 48;
constexpr std::size_t melody_notes = 42;

/// Chords are held and tunes move, so each note is discounted by this share of its mean strength
/// within half a second either way.
constexpr float held_share = 0.5F;
constexpr std::size_t held_reach_steps = 6;

/// Semitones from a note up to each of its first harmonics.
constexpr std::array<std::size_t, 6> harmonic_offsets = {0, 12, 19, 24, 28, 31};

/// Each harmonic counts this much less than the one before, or the octave below would win.
constexpr float harmonic_decay = 0.8F;

// A bell over the notes keeps the path off the bass line and the overtones.
constexpr float centre_note = 65;
constexpr float width_notes = 14;

/// What a leap costs the path, against a salience of at most 1 a step. More would hold it on
/// chords.
constexpr float cost_per_semitone = 0.01F;

/// The tune rests where its salience is under this share of its mean.
constexpr float rest_share = 0.4F;

/// A row for each melody note: how much each note's strength speaks for it.
Matrix harmonic_weights() {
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

/// A row for each step, and a column for each melody note.
Matrix salience_of(const FrameTable& strength) {
  Matrix moving = strength.read(0, strength.rows());
  for (std::size_t step = 0; step < moving.rows(); ++step) {
    const std::size_t first = step - std::min(step, held_reach_steps);
    const Matrix around = strength.read(first, step + held_reach_steps + 1 - first);
    add_scaled(moving.row(step), column_means(around), -held_share);
  }
  for (float& value : moving.values()) value = std::max(value, 0.0F);
  return row_products(moving, harmonic_weights());
}

/// Viterbi's algorithm. Returns a column of `salience` for each row.
std::vector<std::uint8_t> best_path(const Matrix& salience) {
  Table<std::uint8_t> came_from(salience.rows(), melody_notes);
  std::array<float, melody_notes> totals{};
  for (std::size_t step = 0; step < salience.rows(); ++step) {
    const std::array<float, melody_notes> before = totals;
    for (int to = 0; to < std::ssize(totals); ++to) {
      int best = to;
      const auto total_from = [&](int from) {
        return before[from] - cost_per_semitone * std::abs(to - from);
      };
      for (int from = 0; from < std::ssize(before); ++from) {
        if (total_from(from) > total_from(best)) best = from;
      }
      came_from(step, to) = best;
      totals[to] = total_from(best);
    }
    const float top = std::ranges::max(salience.row(step));
    if (std::isnormal(top)) add_scaled(totals, salience.row(step), 1 / top);
  }

  std::vector<std::uint8_t> path(salience.rows());
  std::uint8_t column = std::ranges::max_element(totals) - totals.begin();
  for (std::size_t step = path.size(); step-- > 0; column = came_from(step, column)) {
    path[step] = column;
  }
  return path;
}

}  // namespace

Melody find_melody(const Notes& notes) {
  const Matrix salience = salience_of(notes.strength);
  Melody melody = best_path(salience);
  float total = 0;
  for (std::size_t step = 0; step < melody.size(); ++step) total += salience(step, melody[step]);
  for (std::size_t step = 0; step < melody.size(); ++step) {
    const bool sounds = salience(step, melody[step]) > rest_share * total / melody.size();
    melody[step] = sounds ? lowest_melody_note + melody[step] : no_note;
  }
  return melody;
}

}  // namespace akin
