#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "common/core/matrix.h"
#include "common/dsp/half.h"

// Summaries of a table whose rows are observations.

namespace akin {

/// For each column of `a`, which has rows, the values below which each of `shares` (0 to 1) of it
/// lies, interpolated. The first column's come first.
std::vector<float> column_quantiles(const Matrix& a, std::span<const float> shares);

/// `a` less its mean row.
Matrix centred(Matrix a);

/// The variance of each column, or zeros when there are no rows.
std::vector<float> column_variances(const Matrix& a);

/// The matrix logarithm of the covariance of the columns of `a`, after `ridge` is added to each
/// variance. It is one triangle, scaled so that the Euclidean distance between two results is the
/// log-Euclidean distance between their covariances.
std::vector<float> log_covariance(const Matrix& a, float ridge);

/// Averages runs of neighbouring columns, so as to leave `count`.
Matrix merge_columns(const Matrix& table, std::size_t count);

/// Each row of `a` less the row `lag` before it. There are more rows than `lag`.
Matrix row_differences(const Matrix& a, std::size_t lag);

std::vector<float> row_lengths(const Matrix& a);

/// Scales each row to unit length. A row of zeros stays as it is.
void normalise_rows(Matrix& a);

/// Whether no value is infinite or NaN.
bool all_finite(std::span<const Half> values);

}  // namespace akin
