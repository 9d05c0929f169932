#pragma once

#include "common/core/matrix.h"

namespace akin {

struct WarpCosts {
  float warp = 0;  ///< Paid for each step that skips a row or a column.
  float jump = 0;  ///< Paid for going on from any other column, as at a repeat or a cut.
};

/// Dynamic time warping: the highest total of `similarity`, less costs, along a path that takes one
/// cell from every row. It starts and ends in any column, at a slope from a half to 2, and may
/// jump, after Fremerey, Müller and Clausen, "Handling repeats and jumps in score-performance
/// synchronization" (2010). The table is not empty.
float warped_total(const Matrix& similarity, const WarpCosts& costs);

}  // namespace akin
