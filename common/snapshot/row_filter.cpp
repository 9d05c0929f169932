#include "common/snapshot/row_filter.h"

#include <utility>

namespace akin {

void RowFilter::restrict_to(std::shared_ptr<const RowSet> rows) {
  if (!allowed_) {
    allowed_ = std::move(rows);
    if (barred_) bar(std::exchange(barred_, nullptr));
    return;
  }
  auto both = std::make_shared<RowSet>(*allowed_);
  both->intersect(*rows);
  allowed_ = std::move(both);
}

void RowFilter::bar(std::shared_ptr<const RowSet> rows) {
  if (allowed_) {
    auto rest = std::make_shared<RowSet>(*allowed_);
    rest->subtract(*rows);
    allowed_ = std::move(rest);
  } else if (barred_) {
    auto both = std::make_shared<RowSet>(*barred_);
    both->unite(*rows);
    barred_ = std::move(both);
  } else {
    barred_ = std::move(rows);
  }
}

void RowFilter::exclude(std::span<const Row> rows) {
  const auto added = excluded_.insert(excluded_.end(), rows.begin(), rows.end());
  std::sort(added, excluded_.end());
  std::inplace_merge(excluded_.begin(), added, excluded_.end());
}

}  // namespace akin
