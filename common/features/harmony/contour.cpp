#include "common/features/harmony/contour.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "common/dsp/kernels.h"
#include "common/features/harmony/salience.h"

namespace akin {
namespace {

/// A drawn line shows the octave, so the bell is wide enough to let high notes win.
constexpr float width_notes = 14;

/// What a leap costs the path, against a salience of at most 1 a step. More would hold it on
/// chords.
constexpr float cost_per_semitone = 0.01F;

/// The tune rests where its salience is under this share of its mean.
constexpr float rest_share = 0.4F;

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

Contour find_contour(const Notes& notes) {
  const Matrix salience = melody_salience(notes, 0, notes.strength.rows(), width_notes);
  Contour contour = best_path(salience);
  float total = 0;
  for (std::size_t step = 0; step < contour.size(); ++step) total += salience(step, contour[step]);
  for (std::size_t step = 0; step < contour.size(); ++step) {
    const bool sounds = salience(step, contour[step]) > rest_share * total / contour.size();
    contour[step] = sounds ? lowest_melody_note + contour[step] : no_note;
  }
  return contour;
}

}  // namespace akin
