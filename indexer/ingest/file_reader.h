#pragma once

#include <mutex>
#include <set>

#include "indexer/ingest/batch_writer.h"
#include "indexer/ingest/ingest.h"
#include "indexer/ingest/rescan_plan.h"

namespace akin {

/// Reads the files that a plan calls for, on all workers, and decodes only audio that the
/// catalogue does not have.
class FileReader {
 public:
  /// It has sole use of `catalog`, which it only reads, during `read`.
  FileReader(Catalog& catalog, const MetadataTable& table, WorkerPool& workers, BatchWriter& writer,
             const IngestListener& listener);

  void read(const RescanPlan& plan);

  /// Of the files that never reached the writer.
  const Tally& tally() const { return tally_; }

  /// Of the files that could not be read this time.
  const std::set<std::int64_t>& unread_sizes() const { return unread_sizes_; }

 private:
  using Read = std::optional<Reading> (FileReader::*)(const FoundFile&);

  void read_each(const RescanPlan::Files& files, Read how);

  std::optional<Reading> summarise(const FoundFile& file);
  std::optional<Reading> analyse(const FoundFile& file);
  std::optional<Reading> recognise_or_analyse(const FoundFile& file);

  const AnalysisSettings settings_;
  const MetadataTable& table_;
  WorkerPool& workers_;
  BatchWriter& writer_;

  std::mutex mutex_;
  Catalog& catalog_;
  const IngestListener& listener_;
  std::size_t done_ = 0;
  std::size_t total_ = 0;
  Tally tally_;
  std::set<std::int64_t> unread_sizes_;
};

}  // namespace akin
