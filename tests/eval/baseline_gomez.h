#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/dsp/statistics.h"
#include "common/features/harmony/notes.h"

// The four measures of tonal similarity in Gómez and Herrera's study of versions (2006).
// docs/papers.md lists what had to be chosen.

namespace akin::gomez {

/// The HPCP of every 0.93 s, at unit length.
inline Matrix profiles_of(const Notes& notes) {
  constexpr std::size_t steps_per_profile = 10;
  Matrix profiles((notes.chroma.rows() - 1) / steps_per_profile + 1, pitch_classes);
  for (std::size_t step = 0; step < notes.chroma.rows(); ++step) {
    add_scaled(profiles.row(step / steps_per_profile), notes.chroma.row(step));
  }
  normalise_rows(profiles);
  return profiles;
}

/// The correlation coefficient of the mean profiles.
inline float global_similarity(const Matrix& a, const Matrix& b) {
  Matrix means(column_means(a), pitch_classes);
  means.append(column_means(b));
  means = transposed(centred(transposed(means)));
  normalise_rows(means);
  return dot(means.row(0), means.row(1));
}

/// Minus the least cost of warping all of one onto all of the other, divided by their lengths. A
/// cell costs 1 less the cosine, and twice that after a diagonal step, so no path is cheap for
/// being short.
inline float warped_similarity(const Matrix& a, const Matrix& b) {
  const Matrix cosines = row_products(a, b);
  std::vector<float> totals(b.rows() + 1, INFINITY);
  for (std::size_t row = 0; row < a.rows(); ++row) {
    float diagonal = row == 0 ? 0 : INFINITY;
    for (std::size_t column = 0; column < b.rows(); ++column) {
      const float cost = 1 - cosines(row, column);
      const float above = totals[column + 1];
      totals[column + 1] = cost + std::min({diagonal + cost, above, totals[column]});
      diagonal = above;
    }
  }
  return -totals.back() / (a.rows() + b.rows());
}

}  // namespace akin::gomez
