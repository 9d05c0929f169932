#include "common/dsp/linear_algebra.h"

#define EIGEN_USE_BLAS
#include <Eigen/Core>
#include <Eigen/Eigenvalues>

#include "common/core/error.h"
#include "common/dsp/kernels.h"

extern "C" void openblas_set_num_threads(int threads);

namespace akin {
namespace {

using Dense = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

// akin spreads work over tracks and requests, where OpenBLAS's own threads would only compete.
[[maybe_unused]] const bool blas_is_serial = (openblas_set_num_threads(1), true);

Eigen::Map<const Dense> view(const Matrix& a) {
  return {a.values().data(), Eigen::Index(a.rows()), Eigen::Index(a.columns())};
}

template <typename Expression>
Matrix evaluate(const Expression& expression) {
  Matrix result(expression.rows(), expression.cols());
  Eigen::Map<Dense>(result.values().data(), expression.rows(), expression.cols()).noalias() =
      expression;
  return result;
}

}  // namespace

Matrix transposed(const Matrix& a) { return evaluate(view(a).transpose()); }

Matrix product(const Matrix& a, const Matrix& b) { return evaluate(view(a) * view(b)); }

Matrix row_products(const Matrix& a, const Matrix& b) {
  return evaluate(view(a) * view(b).transpose());
}

Matrix column_products(const Matrix& a) { return evaluate(view(a).transpose() * view(a)); }

std::vector<float> column_means(const Matrix& a) {
  std::vector<float> means(a.columns());
  for (std::size_t row = 0; row < a.rows(); ++row) add_scaled(means, a.row(row), 1.0F / a.rows());
  return means;
}

Eigensystem decompose_symmetric(const Matrix& a) {
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXf> solver(view(a));
  if (solver.info() != Eigen::Success) {
    throw Error(Error::Kind::internal, "an eigendecomposition did not converge");
  }
  const Eigen::VectorXf values = solver.eigenvalues().reverse();
  return {{values.begin(), values.end()},
          evaluate(solver.eigenvectors().transpose().colwise().reverse())};
}

}  // namespace akin
