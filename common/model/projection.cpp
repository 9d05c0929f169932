#include "common/model/projection.h"

#include <utility>

#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/dsp/statistics.h"

namespace akin {
namespace {

/// Added to each within-song variance, as a share of their mean. Without it, directions in which
/// the sample happens not to vary would swamp the rest.
constexpr float within_song_ridge = 1.5F;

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

Matrix within_song_discount(const Matrix& half_differences) {
  Matrix covariance = column_products(half_differences);
  const float ridge = within_song_ridge *
                      dot(half_differences.values(), half_differences.values()) / covariance.rows();
  if (ridge > 0) scale(covariance.values(), 1 / ridge);
  for (std::size_t i = 0; i < covariance.rows(); ++i) covariance(i, i) += 1;
  return whitening_matrix(std::move(covariance));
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
