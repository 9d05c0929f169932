#pragma once

#include <chrono>
#include <mutex>
#include <variant>
#include <vector>

#include "indexer/ingest.h"
#include "indexer/metadata_table.h"

namespace akin {

/// A file that has been read, with its analysis or the lasting reason why it has none.
struct Reading {
  FoundFile file;
  std::variant<Analysis, std::string> result;
};

/// Gathers readings from any number of threads, and commits them in batches.
class BatchWriter {
 public:
  /// It has sole use of `catalog` and of the counts in `summary` until `finish` returns.
  BatchWriter(Catalog& catalog, const MetadataTable& table, IngestSummary& summary);

  /// Commits the batch, on the caller's thread, if it is due and no other thread is committing.
  void add(Reading reading);

  /// Commits the rest, and brings the model and the index files up to date.
  void finish();

 private:
  using Clock = std::chrono::steady_clock;

  void commit();
  void store(const Reading& reading);
  void maintain_if_due();

  std::mutex pending_mutex_;
  std::vector<Reading> pending_;

  std::mutex catalog_mutex_;
  Catalog& catalog_;
  const MetadataTable& table_;
  IngestSummary& summary_;
  Clock::time_point next_commit_;
  Clock::time_point next_upkeep_;
  bool refitted_early_ = false;
};

}  // namespace akin
