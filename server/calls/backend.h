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

  /// `searcher.write`, which stores nothing if the caller gives up first.
  template <typename Change>
  auto write(const Change& change) {
    return searcher.write(change, [this] { caller.throw_if_given_up(); });
  }

  /// Returns an item of a list in the answer, once there is room for it. Metadata makes the size of
  /// a list unknown beforehand.
  template <typename Item>
  Item listed(Item item) const {
    if (caller.make_room) caller.make_room(item.ByteSizeLong());
    return item;
  }
};

}  // namespace akin
