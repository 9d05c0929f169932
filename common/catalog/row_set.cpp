#include "common/catalog/row_set.h"

#include <algorithm>
#include <bit>

namespace akin {

RowSet::RowSet(std::span<const Row> rows) {
  if (rows.empty()) return;
  words_.resize(*std::max_element(rows.begin(), rows.end()) / word_bits + 1);
  for (const Row row : rows) words_[row / word_bits] |= std::uint64_t{1} << row % word_bits;
  count();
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

void RowSet::count() {
  size_ = 0;
  for (const std::uint64_t bits : words_) size_ += std::popcount(bits);
}

}  // namespace akin
