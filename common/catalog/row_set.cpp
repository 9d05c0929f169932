#include "common/catalog/row_set.h"

#include <algorithm>
#include <bit>

namespace akin {

void RowSet::insert(std::span<const Row> rows) {
  if (rows.empty()) return;
  words_.resize(std::max<std::size_t>(words_.size(), std::ranges::max(rows) / word_bits + 1));
  for (const Row row : rows) {
    size_ += contains(row) ? 0 : 1;
    words_[row / word_bits] |= std::uint64_t{1} << row % word_bits;
  }
}

void RowSet::erase(std::span<const Row> rows) {
  for (const Row row : rows) {
    if (!contains(row)) continue;
    words_[row / word_bits] ^= std::uint64_t{1} << row % word_bits;
    --size_;
  }
}

std::vector<Row> RowSet::rows() const {
  std::vector<Row> rows;
  for (std::size_t i = 0; i < words_.size(); ++i) {
    for (std::uint64_t bits = words_[i]; bits != 0; bits &= bits - 1) {
      rows.push_back(i * word_bits + std::countr_zero(bits));
    }
  }
  return rows;
}

void RowSet::intersect(const RowSet& other) {
  words_.resize(std::min(words_.size(), other.words_.size()));
  for (std::size_t i = 0; i < words_.size(); ++i) words_[i] &= other.words_[i];
  count();
}

void RowSet::unite(const RowSet& other) {
  words_.resize(std::max(words_.size(), other.words_.size()));
  for (std::size_t i = 0; i < other.words_.size(); ++i) words_[i] |= other.words_[i];
  count();
}

void RowSet::subtract(const RowSet& other) {
  for (std::size_t i = 0; i < std::min(words_.size(), other.words_.size()); ++i)
    words_[i] &= ~other.words_[i];
  count();
}

void RowSet::count() {
  size_ = 0;
  for (const std::uint64_t bits : words_) size_ += std::popcount(bits);
}

}  // namespace akin
