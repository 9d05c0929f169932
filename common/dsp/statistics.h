#pragma once

#include <span>
#include <vector>

#include "common/core/matrix.h"
#include "common/dsp/half.h"

namespace akin {

/// For each row of `series`, which is not empty, the values below which each of `shares` (0 to 1)
/// of it lies, interpolated.
Matrix row_quantiles(Matrix series, std::span<const float> shares);

/// `a` less its mean row.
Matrix centred(Matrix a);

/// The mean square of each column, or zeros when there are no rows.
std::vector<float> column_mean_squares(const Matrix& a);

/// Scales each row to unit length. A row of zeros stays as it is.
void normalise_rows(Matrix& a);

/// Whether no value is infinite or NaN.
bool all_finite(std::span<const Half> values);

}  // namespace akin
