#pragma once

#include <chrono>
#include <condition_variable>
#include <expected>
#include <memory>
#include <mutex>
#include <vector>

#include "common/core/parallel.h"
#include "common/workers/child_process.h"
#include "common/workers/job.h"

namespace akin {

struct WorkerOptions {
  std::size_t count = available_cores();  ///< Fewer are started if `memory_bytes` is short.
  std::size_t memory_bytes = read_cgroup_limits().memory_bytes;  ///< For them and this process.
  std::filesystem::path program = sibling_program("akin-worker");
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

  /// Waits for a free worker, and returns the job's product. Throws what the worker does, and
  /// `decoder_failed` if it dies or stalls.
  Bytes run(const Job& job);

  // The same, for a job whose product is an analysis.
  FileAnalysis analyse_file(const Job& job);
  Analysis analyse(const Job& job);

  /// Throws what every analysis with `network` would.
  void try_network(const PretrainedNetwork& network);

 private:
  class Worker;

  /// Waits for a place in the pool, and returns its worker, or null if none has been started.
  std::unique_ptr<Worker> take(const std::function<void()>& on_progress);
  void give_back(std::unique_ptr<Worker> worker);

  const WorkerOptions options_;
  /// Held open, so that after an upgrade a running server still starts workers of its own release.
  const std::expected<Descriptor, Error> program_;

  std::mutex mutex_;
  std::condition_variable freed_;
  std::size_t busy_ = 0;
  std::vector<std::unique_ptr<Worker>> idle_;
};

}  // namespace akin
