#include "common/dsp/linear_algebra.h"

#include <gtest/gtest.h>

#include <cmath>

#include "common/core/error.h"

namespace akin {
namespace {

void expect_near(const Matrix& actual, const Matrix& expected) {
  ASSERT_EQ(actual.rows(), expected.rows());
  ASSERT_EQ(actual.columns(), expected.columns());
  for (std::size_t i = 0; i < expected.values().size(); ++i) {
    EXPECT_NEAR(actual.values()[i], expected.values()[i], 1e-5) << "at " << i;
  }
}

TEST(LinearAlgebra, MultipliesInEachArrangement) {
  const Matrix a({1, 2, 3, 4, 5, 6}, 3);
  expect_near(row_products(a, a), Matrix({14, 32, 32, 77}, 2));
  expect_near(product(a, transposed(a)), Matrix({14, 32, 32, 77}, 2));
  expect_near(column_products(a), Matrix({17, 22, 27, 22, 29, 36, 27, 36, 45}, 3));
  expect_near(column_products(Matrix(0, 2)), Matrix(2, 2));
}

TEST(LinearAlgebra, CutsAndJoins) {
  const Matrix a({1, 2, 3, 4}, 2);
  const Matrix b({5, 6}, 1);
  EXPECT_EQ(row_range(a, 1, 1), Matrix({3, 4}, 2));
  EXPECT_EQ(side_by_side({a, b}), Matrix({1, 2, 5, 3, 4, 6}, 3));
}

TEST(LinearAlgebra, GivesEigenvectorsAsRowsWithTheLargestFirst) {
  const auto [values, vectors] = decompose_symmetric(Matrix({2, 0, 0, 0, 1, 0, 0, 0, 5}, 3));
  expect_near(Matrix(values, 3), Matrix({5, 2, 1}, 3));
  EXPECT_NEAR(std::abs(vectors(0, 2)), 1, 1e-6);
  EXPECT_NEAR(std::abs(vectors(1, 0)), 1, 1e-6);
}

TEST(LinearAlgebra, TakesTheLogarithmOfEachEigenvalue) {
  // With the ridge, the eigenvalues are 3 along (1, 1) and 1 along (1, -1).
  const float half = std::log(3.0F) / 2;
  expect_near(log_symmetric(Matrix({1, 1, 1, 1}, 2), 1), Matrix({half, half, half, half}, 2));
}

TEST(LinearAlgebra, WhitensACovariance) {
  const Matrix covariance({4, 2, 1, 2, 3, 0, 1, 0, 2}, 3);
  const Matrix w = whitening_matrix(covariance);
  expect_near(row_products(product(w, covariance), w), Matrix({1, 0, 0, 0, 1, 0, 0, 0, 1}, 3));
  EXPECT_THROW(whitening_matrix(Matrix({1, 2, 2, 1}, 2)), Error);
}

}  // namespace
}  // namespace akin
