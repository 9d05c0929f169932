#include "common/dsp/local_aligner.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <span>

#include "common/dsp/correlation.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/dsp/local_aligner.cpp"
#include <hwy/foreach_target.h>

#include "common/dsp/simd.h"

// A grid has a row for each row of `a`. Rows are `stride` floats apart, which is a whole number of
// pairs of vectors, and end with at least two cells of padding.

HWY_BEFORE_NAMESPACE();
namespace akin::HWY_NAMESPACE {

using Floats = hn::CappedTag<float, 16>;

/// grid = a b, where `b` has a row for each column of `a`. Four rows are done at once, so up to
/// three past the last are written.
void multiply_grid(const Matrix& a, const float* b, std::size_t stride, float* grid) {
  const Floats d;
  const std::size_t lanes = hn::Lanes(d);
  const std::size_t depth = a.columns();
  const std::size_t last = a.rows() - 1;
  for (std::size_t i = 0; i <= last; i += 4) {
    const float* rows[] = {&a(i, 0), &a(std::min(i + 1, last), 0), &a(std::min(i + 2, last), 0),
                           &a(std::min(i + 3, last), 0)};
    for (std::size_t j = 0; j < stride; j += 2 * lanes) {
      auto left0 = hn::Zero(d), left1 = left0, left2 = left0, left3 = left0;
      auto right0 = left0, right1 = left0, right2 = left0, right3 = left0;
      for (std::size_t k = 0; k < depth; ++k) {
        const auto b_left = hn::LoadU(d, b + k * stride + j);
        const auto b_right = hn::LoadU(d, b + k * stride + j + lanes);
        const auto add = [&](std::size_t row, auto& left, auto& right) HWY_ATTR {
          left = hn::MulAdd(hn::Set(d, rows[row][k]), b_left, left);
          right = hn::MulAdd(hn::Set(d, rows[row][k]), b_right, right);
        };
        add(0, left0, right0);
        add(1, left1, right1);
        add(2, left2, right2);
        add(3, left3, right3);
      }
      const auto store = [&](std::size_t row, auto left, auto right) HWY_ATTR {
        hn::StoreU(left, d, grid + (i + row) * stride + j);
        hn::StoreU(right, d, grid + (i + row) * stride + j + lanes);
      };
      store(0, left0, right0);
      store(1, left1, right1);
      store(2, left2, right2);
      store(3, left3, right3);
    }
  }
}

/// Turns inner products into scores. The row after the last, and one float more, must be zeros.
void standardise_grid(float* grid, std::size_t rows, std::size_t columns, std::size_t stride,
                      float variance_floor) {
  const Floats d;
  // Each of these first holds a sum or a sum of squares.
  std::vector<float> row_means(rows), row_gains(rows), column_means(stride), column_gains(stride);
  for (std::size_t i = 0; i < rows; ++i) {
    float* row = grid + i * stride;
    auto sums = hn::Zero(d);
    auto squares = hn::Zero(d);
    for (std::size_t j = 0; j < stride; j += hn::Lanes(d)) {
      const auto cells = hn::Add(hn::LoadU(d, row + j), hn::LoadU(d, row + stride + j + 1));
      hn::StoreU(cells, d, row + j);
      sums = hn::Add(sums, cells);
      squares = hn::MulAdd(cells, cells, squares);
      hn::StoreU(hn::Add(cells, hn::LoadU(d, &column_means[j])), d, &column_means[j]);
      hn::StoreU(hn::MulAdd(cells, cells, hn::LoadU(d, &column_gains[j])), d, &column_gains[j]);
    }
    const float wrapped = row[stride - 1];  // Padding that took in the start of a later row.
    row_means[i] = hn::GetLane(hn::SumOfLanes(d, sums)) - wrapped;
    row_gains[i] = hn::GetLane(hn::SumOfLanes(d, squares)) - wrapped * wrapped;
  }

  const auto finish = [&](std::vector<float>& means, std::vector<float>& gains, float count) {
    for (std::size_t i = 0; i < means.size(); ++i) {
      means[i] /= count;
      gains[i] =
          1 / std::sqrt(std::max(gains[i] / count - means[i] * means[i], 0.0F) + variance_floor);
    }
  };
  finish(row_means, row_gains, columns);
  finish(column_means, column_gains, rows);
  std::fill(column_means.begin() + columns, column_means.end(), 1e20F);  // No path crosses padding.

  for (std::size_t i = 0; i < rows; ++i) {
    float* row = grid + i * stride;
    const auto mean = hn::Set(d, row_means[i]);
    const auto gain = hn::Set(d, row_gains[i]);
    for (std::size_t j = 0; j < stride; j += hn::Lanes(d)) {
      const auto cells = hn::LoadU(d, row + j);
      const auto in_column =
          hn::Mul(hn::Sub(cells, hn::LoadU(d, &column_means[j])), hn::LoadU(d, &column_gains[j]));
      hn::StoreU(hn::Min(hn::Mul(hn::Sub(cells, mean), gain), in_column), d, row + j);
    }
  }
}

/// Fills `totals` with the best total of a path that ends in each cell, and returns the row of the
/// best of all. The three rows before `totals` must be zeros. No cell depends on its own row.
std::size_t accumulate_grid(const float* scores, std::size_t rows, std::size_t stride,
                            const LocalAligner::Costs& costs, float* totals) {
  const Floats d;
  const auto cell_cost = hn::Set(d, costs.cell);
  const auto warp_cost = hn::Set(d, costs.warp);
  auto record = hn::Zero(d);
  std::size_t best_row = 0;
  for (std::size_t i = 0; i < rows; ++i, scores += stride, totals += stride) {
    auto best = hn::Zero(d);
    for (std::size_t j = 0; j < stride; j += hn::Lanes(d)) {
      const float* diagonal = totals + j - stride - 1;
      const auto warped = hn::Max(hn::LoadU(d, diagonal - 1), hn::LoadU(d, diagonal - stride));
      const auto before = hn::Max(hn::LoadU(d, diagonal), hn::Sub(warped, warp_cost));
      const auto gain = hn::Sub(hn::LoadU(d, scores + j), cell_cost);
      const auto total = hn::Max(hn::Add(before, gain), hn::Zero(d));
      hn::StoreU(total, d, totals + j);
      best = hn::Max(best, total);
    }
    if (!hn::AllFalse(d, hn::Gt(best, record))) {
      record = hn::MaxOfLanes(d, best);
      best_row = i;
    }
  }
  return best_row;
}

}  // namespace akin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace akin {

HWY_EXPORT(multiply_grid);
HWY_EXPORT(standardise_grid);
HWY_EXPORT(accumulate_grid);

namespace {

constexpr std::size_t stride_unit = 32;
constexpr std::size_t spare_rows = 3;

/// The first cache line in `buffer`, which grows until `count` floats follow that.
float* aligned(std::vector<float>& buffer, std::size_t count) {
  constexpr std::size_t line_bytes = 64;
  buffer.resize(std::max(buffer.size(), count + line_bytes / sizeof(float)));
  void* start = buffer.data();
  std::size_t space = buffer.size() * sizeof(float);
  return static_cast<float*>(std::align(line_bytes, count * sizeof(float), start, space));
}

}  // namespace

void LocalAligner::compare(const Matrix& a, const Matrix& b, float variance_floor) {
  rows_ = a.rows();
  stride_ = (b.rows() + 2 + stride_unit - 1) / stride_unit * stride_unit;
  float* b_columns = aligned(totals_, b.columns() * stride_);
  std::fill_n(b_columns, b.columns() * stride_, 0);
  for (std::size_t j = 0; j < b.rows(); ++j) {
    for (std::size_t k = 0; k < b.columns(); ++k) b_columns[k * stride_ + j] = b(j, k);
  }
  float* scores = aligned(scores_, (rows_ + spare_rows) * stride_);
  HWY_DYNAMIC_DISPATCH(multiply_grid)(a, b_columns, stride_, scores);
  std::fill_n(scores + rows_ * stride_, stride_ + 1, 0);
  HWY_DYNAMIC_DISPATCH(standardise_grid)(scores, rows_, b.rows(), stride_, variance_floor);
}

LocalAlignment LocalAligner::align(const Costs& costs) {
  const float* scores = aligned(scores_, rows_ * stride_);
  float* totals = aligned(totals_, (spare_rows + rows_) * stride_);
  totals = std::fill_n(totals, spare_rows * stride_, 0);
  const std::size_t last_row =
      HWY_DYNAMIC_DISPATCH(accumulate_grid)(scores, rows_, stride_, costs, totals);

  const std::span<const float> row(totals + last_row * stride_, stride_);
  const float* at = &row[index_of_largest(row)];
  LocalAlignment alignment{.total = *at};
  while (*at > 0) {
    const std::size_t offset = at - totals;
    alignment.path.push_back({offset / stride_, offset % stride_});
    const float* diagonal = at - stride_ - 1;
    const float* warped = diagonal[-1] > *(diagonal - stride_) ? diagonal - 1 : diagonal - stride_;
    at = *warped - costs.warp > *diagonal ? warped : diagonal;
  }
  std::ranges::reverse(alignment.path);
  return alignment;
}

}  // namespace akin
#endif
