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
    return (!allowed_ || allowed_->contains(row)) &&
           !std::binary_search(excluded_.begin(), excluded_.end(), row);
  }

  /// Every track that passes is in this set, if there is one.
  const RowSet* allowed() const { return allowed_.get(); }

  void restrict_to(std::shared_ptr<const RowSet> rows);
  void exclude(std::span<const Row> rows);

 private:
  std::shared_ptr<const RowSet> allowed_;
  std::vector<Row> excluded_;  // In rising order.
};

}  // namespace akin
