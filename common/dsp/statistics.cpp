#include "common/dsp/statistics.h"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"

namespace akin {

Matrix row_quantiles(Matrix series, std::span<const float> shares) {
  thread_local const hwy::Sorter sort;
  const std::size_t last = series.columns() - 1;
  Matrix quantiles(series.rows(), shares.size());
  for (std::size_t row = 0; row < series.rows(); ++row) {
    const std::span<float> values = series.row(row);
    sort(values.data(), values.size(), hwy::SortAscending());
    for (std::size_t i = 0; i < shares.size(); ++i) {
      const float place = shares[i] * last;
      const auto below = static_cast<std::size_t>(place);
      quantiles(row, i) =
          std::lerp(values[below], values[std::min(below + 1, last)], place - below);
    }
  }
  return quantiles;
}

Matrix centred(Matrix a) {
  const std::vector<float> means = column_means(a);
  for (std::size_t row = 0; row < a.rows(); ++row) add_scaled(a.row(row), means, -1);
  return a;
}

std::vector<float> column_mean_squares(const Matrix& a) {
  std::vector<float> means(a.columns());
  std::vector<float> squares(a.columns());
  for (std::size_t row = 0; row < a.rows(); ++row) {
    multiply(a.row(row), a.row(row), squares);
    add_scaled(means, squares, 1.0F / a.rows());
  }
  return means;
}

void normalise_rows(Matrix& a) {
  for (std::size_t row = 0; row < a.rows(); ++row) {
    const float length = std::sqrt(dot(a.row(row), a.row(row)));
    if (length > 0) scale(a.row(row), 1 / length);
  }
}

bool all_finite(std::span<const Half> values) {
  constexpr std::uint16_t exponent_bits = 0x7C00;
  std::uint16_t largest = 0;  // With no early exit, so that the loop is vectorised.
  for (const Half value : values) {
    largest = std::max<std::uint16_t>(largest, value.bits & exponent_bits);
  }
  return largest != exponent_bits;
}

}  // namespace akin
