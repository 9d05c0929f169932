#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "common/catalog/catalog.h"

namespace akin {

/// A set of rows, as one bit for each.
class RowSet {
 public:
  RowSet() = default;
  explicit RowSet(std::span<const Row> rows) { insert(rows); }

  bool contains(Row row) const {
    const std::size_t word = row / word_bits;
    return word < words_.size() && (words_[word] >> row % word_bits & 1) != 0;
  }

  std::size_t size() const { return size_; }

  /// In rising order.
  std::vector<Row> rows() const;

  void insert(std::span<const Row> rows);
  void erase(std::span<const Row> rows);
  void intersect(const RowSet& other);
  void unite(const RowSet& other);
  void subtract(const RowSet& other);

 private:
  static constexpr int word_bits = 64;

  void count();

  std::vector<std::uint64_t> words_;
  std::size_t size_ = 0;
};

}  // namespace akin
