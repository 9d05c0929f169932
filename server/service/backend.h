#pragma once

#include "common/search/searcher.h"
#include "indexer/worker_pool.h"
#include "server/service/caller.h"

namespace akin {

class SurveyCache;

/// What one call is answered from, and for whom.
struct Backend {
  Searcher& searcher;
  WorkerPool& workers;
  const Caller& caller;
  SurveyCache& surveys;

  /// `searcher.read`, unless the caller has given up.
  template <typename Query>
  auto read(const Query& query) {
    caller.throw_if_given_up();
    return searcher.read(query);
  }
};

}  // namespace akin
