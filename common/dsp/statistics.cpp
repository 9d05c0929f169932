#include "common/dsp/statistics.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/dsp/sorting.h"

namespace akin {

std::vector<float> column_quantiles(const Matrix& a, std::span<const float> shares) {
  const std::size_t last = a.rows() - 1;
  Matrix columns = transposed(a);
  std::vector<float> quantiles;
  for (std::size_t column = 0; column < a.columns(); ++column) {
    const std::span<float> values = columns.row(column);
    sort_keys(values);
    for (const float share : shares) {
      const float place = share * last;
      const auto below = static_cast<std::size_t>(place);
      quantiles.push_back(
          std::lerp(values[below], values[std::min(below + 1, last)], place - below));
    }
  }
  return quantiles;
}

Matrix centred(Matrix a) {
  const std::vector<float> means = column_means(a);
  for (std::size_t row = 0; row < a.rows(); ++row) add_scaled(a.row(row), means, -1);
  return a;
}

std::vector<float> column_variances(const Matrix& a) {
  Matrix squares = centred(a);
  multiply(squares.values(), squares.values(), squares.values());
  return column_means(squares);
}

std::vector<float> log_covariance(const Matrix& a, float ridge) {
  Matrix covariance = column_products(centred(a));
  scale(covariance.values(), 1.0F / a.rows());
  const Matrix logarithm = log_symmetric(covariance, ridge);
  std::vector<float> triangle;
  for (std::size_t row = 0; row < logarithm.rows(); ++row) {
    triangle.push_back(logarithm(row, row));
    for (const float value : logarithm.row(row).subspan(row + 1)) {
      triangle.push_back(std::numbers::sqrt2_v<float> * value);
    }
  }
  return triangle;
}

Matrix merge_columns(const Matrix& table, std::size_t count) {
  const std::size_t width = table.columns() / count;
  Matrix weights(count, table.columns());
  for (std::size_t column = 0; column < table.columns(); ++column) {
    weights(column / width, column) = 1.0F / width;
  }
  return row_products(table, weights);
}

Matrix row_differences(const Matrix& a, std::size_t lag) {
  Matrix later = row_range(a, lag, a.rows() - lag);
  add_scaled(later.values(), a.values().first(later.values().size()), -1);
  return later;
}

std::vector<float> row_lengths(const Matrix& a) {
  std::vector<float> lengths(a.rows());
  for (std::size_t row = 0; row < a.rows(); ++row)
    lengths[row] = std::sqrt(dot(a.row(row), a.row(row)));
  return lengths;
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
