#pragma once

#include <filesystem>

#include "common/snapshot/searcher.h"
#include "common/workers/worker_pool.h"
#include "server/api/api.h"
#include "server/api/caller.h"
#include "server/calls/style_cache.h"

namespace akin {

/// Answers every call from a catalogue, in this process. The CLI and each network front share it.
class Service : public Api {
 public:
  /// Throws as opening a `Catalog` does.
  Service(const std::filesystem::path& folder, const WorkerOptions& workers);

  /// For the person at this machine, who may do anything.
  void call(const Message& request, Message& response) override;

  void call(const Message& request, Message& response, const Caller& caller);

  /// Whether a call takes this type of request.
  static bool has_route(const Message& request);

  Searcher& searcher() { return searcher_; }
  WorkerPool& workers() { return workers_; }

 private:
  Searcher searcher_;
  WorkerPool workers_;
  StyleCache styles_;
};

}  // namespace akin
