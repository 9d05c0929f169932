#include "indexer/batch_writer.h"

#include <algorithm>
#include <utility>

#include "indexer/maintenance.h"
#include "indexer/store.h"

namespace akin {
namespace {

/// The most work that an interruption can undo.
constexpr std::chrono::seconds commit_interval(1);

/// Upkeep during a long run keeps queries on the growing catalogue quick. It waits at least this
/// long, and this many times as long as it last took.
constexpr std::chrono::seconds upkeep_interval(30);
constexpr int upkeep_rest_ratio = 30;

}  // namespace

BatchWriter::BatchWriter(Catalog& catalog, const MetadataTable& table, IngestSummary& summary)
    : catalog_(catalog),
      table_(table),
      summary_(summary),
      next_commit_(Clock::now() + commit_interval),
      next_upkeep_(Clock::now() + upkeep_interval) {}

void BatchWriter::add(Reading reading) {
  {
    const std::scoped_lock lock(pending_mutex_);
    pending_.push_back(std::move(reading));
  }
  const std::unique_lock lock(catalog_mutex_, std::try_to_lock);
  if (!lock || Clock::now() < next_commit_) return;
  commit();
  maintain_if_due();
}

void BatchWriter::finish() {
  commit();
  // The model that a run leaves must not depend on when, along the way, it happened to refit.
  if (refitted_early_) {
    refit(catalog_);
  } else {
    maintain(catalog_);
  }
}

void BatchWriter::commit() {
  std::vector<Reading> batch;
  {
    const std::scoped_lock lock(pending_mutex_);
    batch.swap(pending_);
  }
  if (batch.empty()) return;
  std::ranges::sort(batch, {}, [](const Reading& r) -> const std::string& { return r.file.path; });
  WriteTransaction transaction(catalog_);
  for (const Reading& reading : batch) store(reading);
  transaction.commit();
  next_commit_ = Clock::now() + commit_interval;
}

void BatchWriter::store(const Reading& reading) {
  const FoundFile& file = reading.file;
  if (const auto* reason = std::get_if<std::string>(&reading.result)) {
    record_file(catalog_, file.path, file.stamp, *reason);
    return;
  }
  switch (
      store_file(catalog_, file, std::get<Analysis>(reading.result), table_.find(file.identity))) {
    case Change::none:
      ++summary_.unchanged;
      break;
    case Change::added:
      ++summary_.added;
      break;
    case Change::updated:
      ++summary_.updated;
      break;
    case Change::moved:
      ++summary_.moved;
      break;
  }
}

void BatchWriter::maintain_if_due() {
  const Clock::time_point start = Clock::now();
  if (start < next_upkeep_) return;
  if (maintain(catalog_) == Upkeep::refit) refitted_early_ = true;
  const Clock::time_point end = Clock::now();
  next_upkeep_ =
      end + std::max<Clock::duration>(upkeep_interval, upkeep_rest_ratio * (end - start));
}

}  // namespace akin
