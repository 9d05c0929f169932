#include "common/model/emphasis.h"

#include <cmath>
#include <numbers>

#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/model/projection.h"

namespace akin {
namespace {

/// As a share of a component's mean variance: just enough to keep a small sample's fit stable.
constexpr float translation_ridge = 0.02F;

}  // namespace

Matrix emphasis_map(const Matrix& emphasis) {
  Matrix map(emphasis.columns(), emphasis.columns());
  for (std::size_t i = 0; i < map.rows(); ++i) map(i, i) = 1;
  map.append(emphasis.values());
  scale(map.values(), 1 / std::numbers::sqrt2_v<float>);
  return map;
}

Matrix ordered_square_map(const Matrix& map, const Matrix& vectors) {
  auto [values, square] = decompose_symmetric(column_products(map));
  for (std::size_t i = 0; i < square.rows(); ++i) scale(square.row(i), std::sqrt(values[i]));
  return product(all_components(row_products(vectors, square)), square);
}

Matrix translated_emphasis(const Matrix& emphasis, const Matrix& from, const Matrix& to) {
  return ridge_regression(to, row_products(from, emphasis), translation_ridge);
}

}  // namespace akin
