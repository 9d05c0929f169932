#include "common/model/emphasis.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/model/projection.h"

namespace akin {
namespace {

/// As a share of a component's mean variance: just enough to keep a small sample's fit stable.
constexpr float translation_ridge = 0.02F;

constexpr float least_ridge = 1e-6F;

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
  Matrix products = column_products(to);
  const float ridge = translation_ridge * dot(to.values(), to.values()) / to.columns();
  for (std::size_t i = 0; i < products.rows(); ++i) products(i, i) += std::max(ridge, least_ridge);
  const Matrix inverse = column_products(whitening_matrix(std::move(products)));
  return product(product(row_products(emphasis, from), to), inverse);
}

}  // namespace akin
