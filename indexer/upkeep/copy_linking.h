#pragma once

#include "common/snapshot/searcher.h"

namespace akin {

bool has_unlinked_tracks(Catalog& catalog);

/// Searches for the copies of each track that has not been searched for yet, on all cores, and
/// stores what it finds a batch at a time. Two runs at once only repeat work.
void link_copies(Searcher& searcher);

/// The same, for at most the oldest `limit` of them. Returns whether there were any. `go_on` is as
/// for `Searcher::write`.
bool link_some_copies(Searcher& searcher, std::size_t limit,
                      const std::function<void()>& go_on = {});

}  // namespace akin
