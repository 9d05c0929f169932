#include "indexer/ingest/watch.h"

#include <algorithm>
#include <utility>

#include "common/catalog/scan_memory.h"

namespace akin {
namespace {

/// A file that has not changed for this long has been copied.
constexpr std::chrono::seconds least_pause(2);

constexpr int pause_per_scan_time = 10;

/// A file that could not be read is tried again this often, even if nothing has changed.
constexpr std::chrono::minutes retry_interval(10);

}  // namespace

Watcher::Watcher(std::filesystem::path catalog_folder, std::vector<std::filesystem::path> paths)
    : catalog_folder_(std::move(catalog_folder)), options_{.paths = std::move(paths)} {}

std::optional<IngestSummary> Watcher::look(WorkerPool& workers, const IngestListener& listener) {
  const Clock::time_point start = Clock::now();
  Catalog catalog(catalog_folder_);
  Scan found = scan(options_.paths, read_exclusions(catalog));
  scan_time_ = Clock::now() - start;

  Stamps seen;
  for (const FoundFile& file : found.files) seen.emplace_hint(seen.end(), file.path, file.stamp);
  const Stamps earlier = std::exchange(last_seen_, seen);
  std::erase_if(found.files, [&](const FoundFile& file) {
    const auto before = earlier.find(file.path);
    if (before != earlier.end() && before->second == file.stamp) return false;
    seen.erase(file.path);
    return true;
  });

  // A file that has moved would count as missing until it has settled in its new place.
  const bool is_settling = seen.size() < last_seen_.size();
  const bool has_news =
      is_settling
          ? std::ranges::any_of(seen,
                                [&](const auto& file) {
                                  const auto known = indexed_.find(file.first);
                                  return known == indexed_.end() || known->second != file.second;
                                })
          : seen != indexed_ || start > retry_time_;
  if (!has_news) return std::nullopt;

  IngestSummary summary = ingest(catalog_folder_, options_, found, workers, listener);
  indexed_ = std::move(seen);
  retry_time_ = Clock::now() + retry_interval;
  return summary;
}

std::chrono::steady_clock::duration Watcher::pause() const {
  return std::max<Clock::duration>(least_pause, pause_per_scan_time * scan_time_);
}

}  // namespace akin
