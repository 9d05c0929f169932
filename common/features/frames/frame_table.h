#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "common/core/matrix.h"
#include "common/dsp/half.h"

namespace akin {

/// A row of values for each frame of a track. Rows are kept in 16 bits and in chunks, so that an
/// hours-long mix takes little memory and is never copied as it grows. Read it a stretch at a time.
class FrameTable {
 public:
  explicit FrameTable(std::size_t columns) : columns_(columns) {}

  std::size_t rows() const { return end_ - first_; }
  std::size_t columns() const { return columns_; }

  void append(std::span<const float> row);

  /// Hides all but `count` rows from `first` on. Nothing may be appended afterwards.
  void keep(std::size_t first, std::size_t count);

  void read_row(std::size_t row, std::span<float> out) const;

  /// `count` rows from `first` on, or as many of them as there are.
  Matrix read(std::size_t first, std::size_t count) const;

 private:
  std::size_t columns_;
  std::size_t first_ = 0;
  std::size_t end_ = 0;
  std::vector<Table<Half>> chunks_;
};

}  // namespace akin
