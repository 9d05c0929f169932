#include "common/snapshot/row_filter.h"

namespace akin {

void RowFilter::restrict_to(std::shared_ptr<const RowSet> rows) {
  if (!allowed_) {
    allowed_ = std::move(rows);
    return;
  }
  auto both = std::make_shared<RowSet>(*allowed_);
  both->intersect(*rows);
  allowed_ = std::move(both);
}

void RowFilter::exclude(std::span<const Row> rows) {
  const auto added = excluded_.insert(excluded_.end(), rows.begin(), rows.end());
  std::sort(added, excluded_.end());
  std::inplace_merge(excluded_.begin(), added, excluded_.end());
}

}  // namespace akin
