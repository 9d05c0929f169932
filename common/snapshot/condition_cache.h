#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "common/catalog/conditions.h"
#include "common/catalog/row_set.h"

namespace akin {

/// The tracks that meet recent conditions, in one revision of a catalogue. A recommender sends the
/// same few filters again and again, and a broad one takes milliseconds to look up. Thread-safe.
class ConditionCache {
 public:
  std::shared_ptr<const RowSet> rows_meeting(Catalog& catalog, const Condition& condition) const;

 private:
  mutable std::mutex mutex_;
  mutable std::map<Condition, std::shared_ptr<const RowSet>> sets_;
};

}  // namespace akin
