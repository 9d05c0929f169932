#pragma once

#include "common/search/searcher.h"
#include "indexer/worker_pool.h"

namespace akin {

/// What calls are answered from.
struct Backend {
  Searcher searcher;
  WorkerPool workers;
};

}  // namespace akin
