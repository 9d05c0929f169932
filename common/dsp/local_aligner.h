#pragma once

#include <cstddef>
#include <vector>

#include "common/core/matrix.h"

namespace akin {

/// A pairing of row `a` of one sequence with row `b` of another.
struct Cell {
  std::size_t a = 0;
  std::size_t b = 0;
  bool operator==(const Cell&) const = default;
};

struct LocalAlignment {
  float total = 0;         ///< Of the cells on the path, less the costs. Never negative.
  std::vector<Cell> path;  ///< Rising in both sequences. Empty when `total` is 0.
};

/// Finds the stretches of two sequences of vectors that follow each other best: Smith and
/// Waterman's local alignment, with the steps of Serrà, Serra and Andrzejak, "Cross recurrence
/// quantification for cover song identification" (2009). Time and memory go with the product of
/// the lengths, and the memory is reused. Each object serves one thread at a time.
class LocalAligner {
 public:
  struct Costs {
    float cell = 0;  ///< Paid for each cell on the path.
    float warp = 0;  ///< Paid for each step that skips a row of either sequence.
  };

  /// Scores every cell. Its similarity is the inner product of its two rows plus that of the next
  /// two. Its score is the lesser of two standard scores: among the cells that share its `a`, and
  /// among those that share its `b`. `variance_floor` is positive, and added to each variance.
  /// Neither sequence is empty, and they have the same number of columns.
  void compare(const Matrix& a, const Matrix& b, float variance_floor);

  /// The best path through the cells last compared.
  LocalAlignment align(const Costs& costs);

 private:
  std::size_t rows_ = 0;
  std::size_t stride_ = 0;
  std::vector<float> scores_;
  std::vector<float> totals_;
};

}  // namespace akin
