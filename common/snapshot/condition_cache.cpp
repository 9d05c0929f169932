#include "common/snapshot/condition_cache.h"

namespace akin {
namespace {

/// 32 MB at a million tracks.
constexpr std::size_t max_sets = 256;

/// A condition that takes more is not kept.
constexpr std::size_t max_condition_bytes = 64 << 10;

std::size_t bytes_in(const Condition& condition) {
  const auto* text = std::get_if<HasValue>(&condition);
  if (text == nullptr) return std::get<InRange>(condition).name.size();
  std::size_t bytes = text->name.size();
  for (const std::string& value : text->values) bytes += sizeof(std::string) + value.size();
  return bytes;
}

}  // namespace

ConditionCache::ConditionCache(Row last_row, std::span<const Row> removed,
                               const ConditionCache* earlier)
    : last_row_(last_row), removed_(removed) {
  if (earlier == nullptr) return;
  const std::scoped_lock lock(earlier->mutex_);
  entries_ = earlier->entries_;
  for (auto& [condition, entry] : entries_) entry.is_current = false;
}

std::shared_ptr<const RowSet> ConditionCache::rows_meeting(Catalog& catalog,
                                                           const Condition& condition) const {
  std::unique_lock lock(mutex_);
  const auto found = entries_.find(condition);
  const Entry known = found == entries_.end() ? Entry() : found->second;
  if (known.is_current) return known.rows;
  lock.unlock();

  auto rows = known.rows ? std::make_shared<RowSet>(*known.rows) : std::make_shared<RowSet>();
  rows->insert(find_by_condition(catalog, condition, known.last_row));
  rows->erase(removed_);
  if (bytes_in(condition) > max_condition_bytes) return rows;
  lock.lock();
  if (entries_.size() >= max_sets && !known.rows) entries_.clear();
  entries_[condition] = {rows, last_row_, true};
  return rows;
}

}  // namespace akin
