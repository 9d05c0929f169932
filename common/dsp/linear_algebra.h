#pragma once

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <vector>

#include "common/core/matrix.h"

// Dense matrix arithmetic. Eigen stays behind this header because it is slow to compile, and its
// large products run in OpenBLAS, which picks vector code at run time. Every call is thread-safe,
// and uses only the calling thread.

namespace akin {

Matrix transposed(const Matrix& a);

/// A copy of `count` rows from `first` on, all of which exist.
Matrix row_range(const Matrix& a, std::size_t first, std::size_t count);

/// The columns of each of `tables` in turn. There is at least one, and all have as many rows.
Matrix side_by_side(std::initializer_list<std::reference_wrapper<const Matrix>> tables);

/// a b
Matrix product(const Matrix& a, const Matrix& b);

/// a bᵀ: the inner product of each row of `a` with each row of `b`.
Matrix row_products(const Matrix& a, const Matrix& b);

/// aᵀ a: the inner products of the columns of `a`.
Matrix column_products(const Matrix& a);

/// The mean row, or zeros when there are no rows.
std::vector<float> column_means(const Matrix& a);

struct Eigensystem {
  std::vector<float> values;  ///< Largest first.
  Matrix vectors;             ///< A unit row for each value.
};

/// The eigenvalues and eigenvectors of a symmetric matrix.
Eigensystem decompose_symmetric(const Matrix& a);

/// The matrix logarithm of a symmetric matrix, after `ridge` (above 0) is added to each eigenvalue.
/// Eigenvalues that rounding has made negative count as 0.
Matrix log_symmetric(const Matrix& a, float ridge);

/// For a positive definite covariance `a`, a matrix w with w a wᵀ = I: the inverse of its
/// Cholesky factor.
Matrix whitening_matrix(Matrix a);

}  // namespace akin
