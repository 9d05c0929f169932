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
  /// `removed` must outlive the cache. `earlier` is null, or the cache of a revision that differs
  /// from this one only by tracks that have been added, and by some of `removed`.
  ConditionCache(Row last_row, std::span<const Row> removed, const ConditionCache* earlier);

  std::shared_ptr<const RowSet> rows_meeting(Catalog& catalog, const Condition& condition) const;

 private:
  struct Entry {
    std::shared_ptr<const RowSet> rows;
    Row last_row = 0;  ///< Of the revision that it was made for.
    bool is_current = false;
  };

  Row last_row_;
  std::span<const Row> removed_;
  mutable std::mutex mutex_;
  mutable std::map<Condition, Entry> entries_;
};

}  // namespace akin
