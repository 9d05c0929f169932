#include "common/dsp/linear_algebra.h"

#define EIGEN_USE_BLAS
#include <Eigen/Core>
#include <algorithm>
#include <cmath>

#include "common/core/error.h"
#include "common/dsp/kernels.h"

// OpenBLAS includes LAPACK, whose factorisations are several times faster than Eigen's own. Debian
// ships no header for them. Fortran passes the length of each string as a last argument.
extern "C" {
void openblas_set_num_threads(int threads);
void ssyevd_(const char* job, const char* triangle, const int* size, float* a, const int* stride,
             float* values, float* work, const int* work_size, int* indexes, const int* index_count,
             int* status, std::size_t, std::size_t);
void spotrf_(const char* triangle, const int* size, float* a, const int* stride, int* status,
             std::size_t);
void strtri_(const char* triangle, const char* diagonal, const int* size, float* a,
             const int* stride, int* status, std::size_t, std::size_t);
}

namespace akin {
namespace {

using Dense = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

// akin spreads work over tracks and requests, where OpenBLAS's own threads would only compete.
[[maybe_unused]] const bool blas_is_serial = (openblas_set_num_threads(1), true);

Eigen::Map<const Dense> view(const Matrix& a) {
  return {a.values().data(), Eigen::Index(a.rows()), Eigen::Index(a.columns())};
}

Eigen::Map<Dense> view(Matrix& a) {
  return {a.values().data(), Eigen::Index(a.rows()), Eigen::Index(a.columns())};
}

template <typename Expression>
Matrix evaluate(const Expression& expression) {
  Matrix result(expression.rows(), expression.cols());
  view(result).noalias() = expression;
  return result;
}

void require_success(int lapack_status) {
  if (lapack_status != 0) throw Error(Error::Kind::internal, "a matrix could not be factorised");
}

}  // namespace

Matrix transposed(const Matrix& a) { return evaluate(view(a).transpose()); }

Matrix row_range(const Matrix& a, std::size_t first, std::size_t count) {
  return evaluate(view(a).middleRows(first, count));
}

Matrix side_by_side(std::initializer_list<std::reference_wrapper<const Matrix>> tables) {
  std::size_t columns = 0;
  for (const Matrix& table : tables) columns += table.columns();
  Matrix whole(tables.begin()->get().rows(), columns);
  std::size_t first = 0;
  for (const Matrix& table : tables) {
    view(whole).middleCols(first, table.columns()) = view(table);
    first += table.columns();
  }
  return whole;
}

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
  if (a.empty()) return {};
  const int size = a.rows();
  const int work_size = 1 + 6 * size + 2 * size * size;
  const int index_count = 3 + 5 * size;
  std::vector<float> work(work_size);
  std::vector<int> indexes(index_count);
  Eigensystem system{std::vector<float>(size), a};
  int status = 0;
  ssyevd_("V", "L", &size, system.vectors.values().data(), &size, system.values.data(), work.data(),
          &work_size, indexes.data(), &index_count, &status, 1, 1);
  require_success(status);
  std::ranges::reverse(system.values);
  view(system.vectors).colwise().reverseInPlace();
  return system;
}

Matrix log_symmetric(const Matrix& a, float ridge) {
  const auto [values, vectors] = decompose_symmetric(a);
  Matrix scaled = vectors;
  for (std::size_t row = 0; row < scaled.rows(); ++row) {
    scale(scaled.row(row), std::log(std::max(values[row], 0.0F) + ridge));
  }
  return product(transposed(vectors), scaled);
}

Matrix whitening_matrix(Matrix a) {
  // LAPACK stores by column, so its upper triangle is the lower one here.
  const int size = a.rows();
  int status = 0;
  spotrf_("U", &size, a.values().data(), &size, &status, 1);
  require_success(status);
  strtri_("U", "N", &size, a.values().data(), &size, &status, 1, 1);
  require_success(status);
  view(a).triangularView<Eigen::StrictlyUpper>().setZero();
  return a;
}

}  // namespace akin
