#pragma once

#include <filesystem>

#include "common/search/searcher.h"
#include "indexer/worker_pool.h"
#include "server/service/api.h"
#include "server/service/caller.h"
#include "server/service/survey_cache.h"

namespace akin {

/// Answers every call from a catalogue, in this process. The CLI and each network front share it.
class Service : public Api {
 public:
  /// Throws as opening a `Catalog` does.
  Service(const std::filesystem::path& folder, const WorkerOptions& workers);

  /// For the person at this machine, who may do anything.
  void call(const Message& request, Message& response) override;

  void call(const Message& request, Message& response, const Caller& caller);

  Searcher& searcher() { return searcher_; }
  WorkerPool& workers() { return workers_; }

 private:
  Searcher searcher_;
  WorkerPool workers_;
  SurveyCache surveys_;
};

}  // namespace akin
