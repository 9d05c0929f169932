#include "common/compare/sequence.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "common/compare/time_warp.h"
#include "common/dsp/kernels.h"
#include "common/dsp/levels.h"
#include "common/dsp/linear_algebra.h"
#include "common/dsp/local_aligner.h"
#include "common/dsp/statistics.h"
#include "common/match/profile.h"

namespace akin {
namespace {

/// A little of the mean row stays, or a piece that never changes would be left with noise alone.
constexpr float mean_share = 0.8F;

/// The mean rows name the transposition of a whole song, or mistake it for the next likeliest.
constexpr std::size_t keys_for_the_whole = 2;

/// In inner products of rows. A jump costs as much as a few seconds of close agreement earn.
constexpr WarpCosts whole_costs{.warp = 0.2F, .jump = 5};

/// In standard scores. A higher cost for each cell would break a passage at each note that a singer
/// bends.
constexpr LocalAligner::Costs passage_costs{.cell = 0.7F, .warp = 0.8F};
constexpr float variance_floor = 0.05F;

// The picture averages along diagonals over about a bar, which brings shared passages out of noise.
constexpr std::size_t picture_reach_rows = 2;
constexpr std::size_t max_picture_side = 600;
constexpr std::array picture_range_shares = {0.5F, 0.998F};

Sequence sequence_of(const Matrix& classes, double start_seconds, double row_seconds) {
  Matrix rows = transposed(centred(transposed(classes)));
  normalise_rows(rows);
  std::vector<float> mean = column_means(rows);
  for (std::size_t row = 0; row < rows.rows(); ++row) {
    if (dot(rows.row(row), rows.row(row)) > 0) add_scaled(rows.row(row), mean, -mean_share);
  }
  normalise_rows(rows);
  return {start_seconds, row_seconds, std::move(rows), std::move(mean)};
}

/// At least one of the slices that begin at `start_seconds`.
SliceRange slices_within(const Excerpt& excerpt, double start_seconds, long slices) {
  const long first = std::clamp(
      std::lround((excerpt.start_seconds - start_seconds) / slice_seconds), 0L, slices - 1);
  const long count =
      std::clamp(std::lround(excerpt.length_seconds / slice_seconds), 1L, slices - first);
  return {static_cast<std::size_t>(first), static_cast<std::size_t>(count)};
}

Matrix backwards(const Matrix& rows) {
  Matrix result(0, rows.columns());
  for (std::size_t row = rows.rows(); row-- > 0;) result.append(rows.row(row));
  return result;
}

/// How much higher `b` may be than `a`, from the best fit of their mean rows to the worst.
std::array<int, pitch_classes> keys_by_fit(const Sequence& a, const Sequence& b) {
  std::array<int, pitch_classes> keys;
  std::iota(keys.begin(), keys.end(), 0);
  std::ranges::stable_sort(keys, std::greater(), [&](int key) {
    return dot(a.mean, transposed_down(Matrix(b.mean, pitch_classes), key).values());
  });
  return keys;
}

Matrix smoothed_along_diagonals(const Matrix& cells) {
  Matrix result = cells;
  for (std::size_t lag = 1; lag <= picture_reach_rows && lag < cells.columns(); ++lag) {
    const std::size_t overlap = cells.columns() - lag;
    for (std::size_t row = lag; row < cells.rows(); ++row) {
      add_scaled(result.row(row).last(overlap), cells.row(row - lag).first(overlap));
      add_scaled(result.row(row - lag).first(overlap), cells.row(row).last(overlap));
    }
  }
  return result;
}

/// Keeps the largest of each block of cells, so that a thin line stays visible.
Matrix shrunk(const Matrix& cells) {
  Matrix result(std::min(cells.rows(), max_picture_side),
                std::min(cells.columns(), max_picture_side));
  std::ranges::fill(result.values(), std::ranges::min(cells.values()));
  for (std::size_t row = 0; row < cells.rows(); ++row) {
    for (std::size_t column = 0; column < cells.columns(); ++column) {
      float& kept =
          result(row * result.rows() / cells.rows(), column * result.columns() / cells.columns());
      kept = std::max(kept, cells(row, column));
    }
  }
  return result;
}

}  // namespace

Sequence melody_sequence(const Melody& melody, double start_seconds, const Excerpt& excerpt) {
  const auto [first, count] = slices_within(excerpt, start_seconds, melody.early.rows());
  std::vector<float> classes;
  for (std::size_t slice = first; slice < first + count; ++slice) {
    classes.append_range(melody.early.row(slice));
    classes.append_range(melody.late.row(slice));
  }
  return sequence_of({std::move(classes), pitch_classes}, start_seconds + first * slice_seconds,
                     slice_seconds / 2);
}

Sequence harmony_sequence(const Harmony& harmony, const Excerpt& excerpt) {
  const auto [first, count] = slices_within(excerpt, harmony.start_seconds, harmony.chroma.rows());
  const auto values = harmony.chroma.values().subspan(first * pitch_classes, count * pitch_classes);
  return sequence_of(Matrix({values.begin(), values.end()}, pitch_classes),
                     harmony.start_seconds + first * slice_seconds, slice_seconds);
}

Matrix transposed_down(const Matrix& rows, int semitones) {
  Matrix result(rows.rows(), pitch_classes);
  transpose_down(rows.values(), semitones, result.values());
  return result;
}

float whole_resemblance(const Sequence& a, const Sequence& b) {
  if (a.rows.rows() > b.rows.rows()) return whole_resemblance(b, a);
  const auto total_along = [&](const Matrix& rows) {
    return warped_total(row_products(a.rows, rows), whole_costs);
  };
  const std::array keys = keys_by_fit(a, b);
  std::array<float, keys_for_the_whole> totals;
  for (std::size_t i = 0; i < totals.size(); ++i) {
    totals[i] = total_along(transposed_down(b.rows, keys[i]));
  }
  const auto* const best = std::ranges::max_element(totals);
  const float chance = total_along(backwards(transposed_down(b.rows, keys[best - totals.begin()])));
  return (*best - chance) / a.rows.rows();
}

ClosestPassage closest_passage(const Sequence& a, const Sequence& b) {
  LocalAligner aligner;
  LocalAlignment best;
  int best_key = 0;
  for (int key = 0; key < static_cast<int>(pitch_classes); ++key) {
    aligner.compare(a.rows, transposed_down(b.rows, key), variance_floor);
    LocalAlignment found = aligner.align(passage_costs);
    if (found.total <= best.total) continue;
    best = std::move(found);
    best_key = key;
  }
  if (best.path.empty()) return {};

  const Cell first = best.path.front();
  const Cell last = best.path.back();
  const double length = last.b - first.b + 1;
  return {.resemblance = best.total / std::pow(1.0F * a.rows.rows() * b.rows.rows(), 0.25F),
          .passage = Passage{.seed_start_seconds = a.start_seconds + first.a * a.row_seconds,
                             .start_seconds = b.start_seconds + first.b * b.row_seconds,
                             .length_seconds = length * b.row_seconds,
                             .semitones = nearest_semitones(best_key),
                             .tempo_ratio = (last.a - first.a + 1) / length}};
}

Table<std::uint8_t> cross_similarity(const Sequence& a, const Sequence& b, int semitones) {
  const Matrix cells =
      shrunk(smoothed_along_diagonals(row_products(a.rows, transposed_down(b.rows, semitones))));
  const std::vector<float> range = column_quantiles(
      Matrix({cells.values().begin(), cells.values().end()}, 1), picture_range_shares);
  return to_levels(cells, range[0], range[1]);
}

}  // namespace akin
