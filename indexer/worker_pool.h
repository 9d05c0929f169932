#pragma once

#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <vector>

#include "common/core/parallel.h"
#include "indexer/child_process.h"
#include "indexer/job.h"

namespace akin {

struct WorkerOptions {
  std::size_t count = available_cores();
  std::filesystem::path program = own_program;
  std::chrono::milliseconds progress_timeout = std::chrono::seconds(60);
  int niceness = 0;
};

/// Analyses audio in long-lived worker processes, so that a decoder that crashes, hangs or eats
/// memory fails one file. Workers start on demand. Thread-safe.
class WorkerPool {
 public:
  explicit WorkerPool(WorkerOptions options = {});
  ~WorkerPool();

  std::size_t size() const { return options_.count; }

  /// Waits for a free worker. Throws as `analyse_parts` does, and `decoder_failed` if the worker
  /// dies or stalls.
  FileAnalysis run(const Job& job);

  /// The same, for a job that analyses its audio as one part.
  Analysis analyse(const Job& job);

  /// Gives a worker an encoded job, and returns its answer as it is.
  Bytes ask(ByteView question, const std::function<void()>& on_progress);

 private:
  class Worker;

  /// Waits for a place in the pool, and returns its worker, or null if none has been started.
  std::unique_ptr<Worker> take(const std::function<void()>& on_progress);
  void give_back(std::unique_ptr<Worker> worker);

  const WorkerOptions options_;

  std::mutex mutex_;
  std::condition_variable freed_;
  std::size_t busy_ = 0;
  std::vector<std::unique_ptr<Worker>> idle_;
};

}  // namespace akin
