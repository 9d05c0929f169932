#pragma once

#include "common/snapshot/searcher.h"
#include "common/workers/worker_pool.h"
#include "server/api/caller.h"

namespace akin {

class StyleCache;

/// What one call is answered from, and for whom.
struct Backend {
  Searcher& searcher;
  WorkerPool& workers;
  const Caller& caller;
  StyleCache& styles;

  /// `searcher.read`, unless the caller has given up.
  template <typename Query>
  auto read(const Query& query) {
    caller.throw_if_given_up();
    return searcher.read(query);
  }
};

}  // namespace akin
