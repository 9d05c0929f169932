#include "common/model/projection.h"

#include <algorithm>
#include <utility>

#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/dsp/statistics.h"

namespace akin {
namespace {

/// Added to each within-song variance, as a share of their mean. Without it, directions in which
/// the sample happens not to vary would swamp the rest.
constexpr float within_song_ridge = 1.5F;

/// Songs count as varying by at least this share of the other changes. Beside a ridge from songs
/// that hardly vary, those would be too large to factorise.
constexpr float least_within_share = 0.1F;

constexpr float least_ridge = 1e-6F;

constexpr float kept_variance = 0.95F;

/// The eigenvectors of a matrix of inner products that hold `kept_variance` of its trace.
Matrix leading_eigenvectors(const Matrix& products) {
  const auto [variances, vectors] = decompose_symmetric(products);
  float missing = kept_variance * sum(variances) - variances.front();
  std::size_t count = 1;
  for (; missing > 0 && count < variances.size(); ++count) missing -= variances[count];
  return row_range(vectors, 0, count);
}

}  // namespace

Matrix within_song_discount(const Matrix& half_differences, const Matrix& other_changes) {
  Matrix covariance = column_products(half_differences);
  float squares = dot(half_differences.values(), half_differences.values());
  if (!other_changes.empty()) {
    const float songs = half_differences.rows();
    add_scaled(covariance.values(), column_products(other_changes).values(), songs);
    squares = std::max(
        squares, least_within_share * songs * dot(other_changes.values(), other_changes.values()));
  }
  const float ridge = within_song_ridge * squares / covariance.rows();
  if (ridge > 0) scale(covariance.values(), 1 / ridge);
  for (std::size_t i = 0; i < covariance.rows(); ++i) covariance(i, i) += 1;
  return whitening_matrix(std::move(covariance));
}

Matrix ridge_regression(const Matrix& inputs, const Matrix& outputs, float ridge) {
  Matrix products = column_products(inputs);
  const float added = ridge * dot(inputs.values(), inputs.values()) / inputs.columns();
  for (std::size_t i = 0; i < products.rows(); ++i) products(i, i) += std::max(added, least_ridge);
  const Matrix whitening = whitening_matrix(std::move(products));
  return product(row_products(product(transposed(outputs), inputs), whitening), whitening);
}

Matrix leading_components(const Matrix& rows) {
  if (rows.rows() >= rows.columns()) return leading_eigenvectors(column_products(rows));
  // The rows' own inner products have the same eigenvalues, in a smaller matrix.
  Matrix components = product(leading_eigenvectors(row_products(rows, rows)), rows);
  normalise_rows(components);
  return components;
}

Matrix all_components(const Matrix& rows) {
  return decompose_symmetric(column_products(rows)).vectors;
}

}  // namespace akin
