#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

#include "common/catalog/row_set.h"

namespace akin {

/// Says which tracks may be in an answer. At first, all.
class RowFilter {
 public:
  bool operator()(Row row) const {
    return (allowed_ ? allowed_->contains(row) : !barred_ || !barred_->contains(row)) &&
           !std::binary_search(excluded_.begin(), excluded_.end(), row);
  }

  /// Every track that passes is in this set, if there is one.
  const RowSet* allowed() const { return allowed_.get(); }

  void restrict_to(std::shared_ptr<const RowSet> rows);
  /// Leaves out a set that may be large.
  void bar(std::shared_ptr<const RowSet> rows);
  /// Leaves out a few tracks.
  void exclude(std::span<const Row> rows);

  /// How many of a catalogue's `tracks` the sets let pass.
  std::size_t count_passing(std::size_t tracks) const {
    return allowed_ ? allowed_->size() : tracks - (barred_ ? barred_->size() : 0);
  }

 private:
  std::shared_ptr<const RowSet> allowed_;
  std::shared_ptr<const RowSet> barred_;  // Null if there is an allowed set, which lacks these.
  std::vector<Row> excluded_;             // In rising order.
};

}  // namespace akin
