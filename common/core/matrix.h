#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace akin {

/// A dense table, stored row after row. A row is one observation: a frame, a beat or a track.
template <typename T>
class Table {
 public:
  Table() = default;

  /// All zeros.
  Table(std::size_t rows, std::size_t columns) : columns_(columns), values_(rows * columns) {}

  /// Takes `values`, whose size is a multiple of `columns`.
  Table(std::vector<T> values, std::size_t columns)
      : columns_(columns), values_(std::move(values)) {}

  std::size_t rows() const { return columns_ == 0 ? 0 : values_.size() / columns_; }
  std::size_t columns() const { return columns_; }
  bool empty() const { return values_.empty(); }

  T& operator()(std::size_t row, std::size_t column) { return values_[row * columns_ + column]; }
  const T& operator()(std::size_t row, std::size_t column) const {
    return values_[row * columns_ + column];
  }

  std::span<T> row(std::size_t index) { return {values_.data() + index * columns_, columns_}; }
  std::span<const T> row(std::size_t index) const {
    return {values_.data() + index * columns_, columns_};
  }

  std::span<T> values() { return values_; }
  std::span<const T> values() const { return values_; }

  /// Appends one or more whole rows.
  void append(std::span<const T> rows) { values_.append_range(rows); }

  bool operator==(const Table&) const = default;

 private:
  std::size_t columns_ = 0;
  std::vector<T> values_;
};

using Matrix = Table<float>;

}  // namespace akin
