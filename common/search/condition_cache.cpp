#include "common/search/condition_cache.h"

namespace akin {
namespace {

/// 32 MB at a million tracks.
constexpr std::size_t max_sets = 256;

}  // namespace

std::shared_ptr<const RowSet> ConditionCache::rows_meeting(Catalog& catalog,
                                                           const Condition& condition) const {
  std::unique_lock lock(mutex_);
  if (const auto found = sets_.find(condition); found != sets_.end()) return found->second;
  lock.unlock();
  auto rows = std::make_shared<const RowSet>(find_by_condition(catalog, condition));
  lock.lock();
  if (sets_.size() == max_sets) sets_.clear();
  sets_[condition] = rows;
  return rows;
}

}  // namespace akin
