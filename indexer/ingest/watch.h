#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <optional>
#include <vector>

#include "indexer/ingest/ingest.h"

namespace akin {

/// Keeps a catalogue in step with some folders, by looking at them again and again. That works on
/// network mounts, which report no changes. It never prunes.
class Watcher {
 public:
  Watcher(std::filesystem::path catalog_folder, std::vector<std::filesystem::path> paths);

  /// Scans the folders, and indexes what has changed, except for files that are not as they were at
  /// the last look, which may still be being copied. Returns nothing if there was no work. Throws
  /// as `ingest` does.
  std::optional<IngestSummary> look(WorkerPool& workers, const IngestListener& listener);

  /// How long to wait before the next look, so that scans take a small share of the time.
  std::chrono::steady_clock::duration pause() const;

 private:
  using Clock = std::chrono::steady_clock;
  using Stamps = std::map<std::string, FileStamp>;

  std::filesystem::path catalog_folder_;
  IngestOptions options_;
  Stamps last_seen_;
  Stamps indexed_;
  Clock::time_point retry_time_ = Clock::time_point::min();
  Clock::duration scan_time_{};
};

}  // namespace akin
