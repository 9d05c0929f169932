#pragma once

#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "indexer/ingest/store.h"

namespace akin {

/// Gathers readings from any number of threads, and commits them once a second. During a long run
/// it also keeps the model and the index files up to date. Once either has failed, every call
/// throws that failure.
class BatchWriter {
 public:
  BatchWriter(const std::filesystem::path& folder, const MetadataTable& table);

  void add(Reading reading);

  /// A summary that could not be stored.
  struct Unstored {
    Reading reading;
    NextStep step;
  };

  /// Commits now, and returns what has been left unstored since the last call.
  std::vector<Unstored> flush();

  /// Commits the rest, and returns the tally of all that was stored.
  Tally finish();

  /// Whether the model was fitted along the way, on whichever tracks happened to be there.
  bool refitted() const { return refitted_; }

 private:
  void commit();
  void keep_committing(const std::stop_token& stop);
  void keep_up(const std::stop_token& stop);
  void note_failure();
  void throw_failure();

  const std::filesystem::path folder_;
  const MetadataTable& table_;
  std::atomic<bool> refitted_ = false;

  std::mutex pending_mutex_;
  std::vector<Reading> pending_;
  std::exception_ptr failure_;

  std::mutex catalog_mutex_;
  Catalog catalog_;
  Tally tally_;
  std::vector<Unstored> unstored_;

  std::jthread committer_;
  std::jthread upkeeper_;
};

}  // namespace akin
