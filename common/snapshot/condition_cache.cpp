#include "common/snapshot/condition_cache.h"

namespace akin {
namespace {

/// 32 MB at a million tracks.
constexpr std::size_t max_sets = 256;

/// A condition that takes more is not kept.
constexpr std::size_t max_condition_bytes = 64 << 10;

std::size_t bytes_in(const Condition& condition) {
  const auto* text = std::get_if<HasValue>(&condition);
  if (text == nullptr) return 0;
  std::size_t bytes = text->name.size();
  for (const std::string& value : text->values) bytes += sizeof(std::string) + value.size();
  return bytes;
}

}  // namespace

std::shared_ptr<const RowSet> ConditionCache::rows_meeting(Catalog& catalog,
                                                           const Condition& condition) const {
  std::unique_lock lock(mutex_);
  if (const auto found = sets_.find(condition); found != sets_.end()) return found->second;
  lock.unlock();
  auto rows = std::make_shared<const RowSet>(find_by_condition(catalog, condition));
  if (bytes_in(condition) > max_condition_bytes) return rows;
  lock.lock();
  if (sets_.size() == max_sets) sets_.clear();
  sets_[condition] = rows;
  return rows;
}

}  // namespace akin
