#include "indexer/ingest/batch_writer.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "common/core/sleep.h"
#include "indexer/upkeep/upkeep.h"

namespace akin {
namespace {

using Clock = std::chrono::steady_clock;

/// The most finished work that an interruption can undo.
constexpr std::chrono::seconds commit_interval(1);

/// Upkeep during a long run keeps queries on the growing catalogue quick. It waits at least this
/// long, and this many times as long as it last took.
constexpr std::chrono::seconds upkeep_interval(30);
constexpr int upkeep_rest_ratio = 30;

}  // namespace

BatchWriter::BatchWriter(const std::filesystem::path& folder, const MetadataTable& table)
    : folder_(folder),
      table_(table),
      catalog_(folder),
      committer_([this](const std::stop_token& stop) { keep_committing(stop); }),
      upkeeper_([this](const std::stop_token& stop) { keep_up(stop); }) {}

void BatchWriter::add(Reading reading) {
  throw_failure();
  const std::scoped_lock lock(pending_mutex_);
  pending_.push_back(std::move(reading));
}

std::vector<BatchWriter::Unstored> BatchWriter::flush() {
  const std::scoped_lock lock(catalog_mutex_);
  commit();
  throw_failure();
  return std::exchange(unstored_, {});
}

Tally BatchWriter::finish() {
  committer_ = {};
  flush();
  upkeeper_ = {};
  throw_failure();
  return tally_;
}

void BatchWriter::commit() {
  std::vector<Reading> batch;
  {
    const std::scoped_lock lock(pending_mutex_);
    batch.swap(pending_);
  }
  if (batch.empty()) return;
  std::ranges::sort(batch, {}, [](const Reading& r) -> const std::string& { return r.file.path; });
  try {
    WriteTransaction transaction(catalog_);
    for (Reading& reading : batch) {
      vacate_path(catalog_, reading);
      if (const NextStep step = next_step(catalog_, reading); step == NextStep::store) {
        tally_ += store_reading(catalog_, reading, table_.find(reading.file.identity));
      } else {
        unstored_.push_back({std::move(reading), step});
      }
    }
    transaction.commit();
  } catch (...) {
    note_failure();
  }
}

void BatchWriter::keep_committing(const std::stop_token& stop) {
  while (sleep_unless_stopped(stop, commit_interval)) {
    const std::scoped_lock lock(catalog_mutex_);
    commit();
  }
}

void BatchWriter::keep_up(const std::stop_token& stop) {
  try {
    for (Clock::duration pause = upkeep_interval; sleep_unless_stopped(stop, pause);) {
      const Clock::time_point start = Clock::now();
      Catalog catalog(folder_);
      if (do_upkeep(catalog) == Upkeep::refit) refitted_ = true;
      pause =
          std::max<Clock::duration>(upkeep_interval, upkeep_rest_ratio * (Clock::now() - start));
    }
  } catch (...) {
    note_failure();
  }
}

void BatchWriter::note_failure() {
  const std::scoped_lock lock(pending_mutex_);
  if (!failure_) failure_ = std::current_exception();
}

void BatchWriter::throw_failure() {
  const std::scoped_lock lock(pending_mutex_);
  if (failure_) std::rethrow_exception(failure_);
}

}  // namespace akin
