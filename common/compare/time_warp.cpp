#include "common/compare/time_warp.h"

#include <algorithm>
#include <limits>
#include <utility>
#include <vector>

#include "common/dsp/correlation.h"

namespace akin {

float warped_total(const Matrix& similarity, const WarpCosts& costs) {
  // The best totals that end in each column of a row, after a margin that no path can come from.
  constexpr std::size_t margin = 2;
  std::vector<float> last(margin + similarity.columns());
  std::fill_n(last.begin(), margin, -std::numeric_limits<float>::infinity());
  std::vector<float> moved = last;  // Of the paths that reached the column in this row.
  std::vector<float> next = last;
  float best = costs.jump;  // The first jump is free.
  for (std::size_t row = 0; row < similarity.rows(); ++row) {
    const auto cells = similarity.row(row);
    for (std::size_t i = margin; i < last.size(); ++i) {
      const float stayed = moved[i] - costs.warp + cells[i - margin];
      moved[i] = std::max(std::max(last[i - 1], last[i - 2] - costs.warp), best - costs.jump) +
                 cells[i - margin];
      next[i] = std::max(moved[i], stayed);
    }
    std::swap(last, next);
    best = last[index_of_largest(last)];
  }
  return best;
}

}  // namespace akin
