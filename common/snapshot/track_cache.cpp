#include "common/snapshot/track_cache.h"

namespace akin {
namespace {

std::size_t memory_of(const Track& track) {
  constexpr std::size_t bytes_per_value = 128;
  std::size_t bytes = sizeof track + track.id.size() + 2 * track.path.native().size();
  for (const auto& [name, value] : track.metadata)
    bytes += bytes_per_value + name.size() + value.size();
  return bytes;
}

}  // namespace

std::shared_ptr<const Track> TrackCache::read(Catalog& catalog, Row row) const {
  std::unique_lock lock(mutex_);
  if (const auto known = tracks_.find(row); known != tracks_.end()) return known->second;
  lock.unlock();
  auto track = std::make_shared<const Track>(read_track(catalog, row));
  lock.lock();
  if (!tracks_.emplace(row, track).second) return track;  // Another thread was first.
  arrivals_.push_back(row);
  for (bytes_ += memory_of(*track); bytes_ > max_bytes_; arrivals_.pop_front())
    bytes_ -= memory_of(*tracks_.extract(arrivals_.front()).mapped());
  return track;
}

}  // namespace akin
