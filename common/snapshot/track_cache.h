#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "common/catalog/tracks.h"

namespace akin {

/// The tracks that recent answers have listed, in one revision of a catalogue. Popular seeds have
/// the same neighbours again and again, and reading ten takes as long as finding them. Thread-safe.
class TrackCache {
 public:
  /// The tracks take about `max_bytes` of memory at most.
  explicit TrackCache(std::size_t max_bytes = 32 << 20) : max_bytes_(max_bytes) {}

  /// As `read_track`, from a `catalog` that sees this revision.
  std::shared_ptr<const Track> read(Catalog& catalog, Row row) const;

 private:
  std::size_t max_bytes_;
  mutable std::mutex mutex_;
  mutable std::unordered_map<Row, std::shared_ptr<const Track>> tracks_;
  mutable std::deque<Row> arrivals_;  // The oldest is the first to go.
  mutable std::size_t bytes_ = 0;
};

}  // namespace akin
