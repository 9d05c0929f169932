#include "common/features/frames/frame_table.h"

#include <algorithm>

namespace akin {
namespace {

constexpr std::size_t chunk_rows = 256;

}  // namespace

void FrameTable::append(std::span<const float> row) {
  if (end_ % chunk_rows == 0) chunks_.emplace_back(chunk_rows, columns_);
  to_half(row, chunks_.back().row(end_++ % chunk_rows));
}

void FrameTable::keep(std::size_t first, std::size_t count) {
  first_ = std::min(first_ + first, end_);
  end_ = std::min(first_ + count, end_);
}

void FrameTable::read_row(std::size_t row, std::span<float> out) const {
  row += first_;
  to_float(chunks_[row / chunk_rows].row(row % chunk_rows), out);
}

Matrix FrameTable::read(std::size_t first, std::size_t count) const {
  Matrix result(std::min(count, rows() - std::min(first, rows())), columns_);
  for (std::size_t row = 0; row < result.rows(); ++row) read_row(first + row, result.row(row));
  return result;
}

}  // namespace akin
