#pragma once

#include <cstddef>

#include "common/catalog/tracks.h"
#include "common/snapshot/row_filter.h"
#include "common/snapshot/searcher.h"

namespace akin {

/// What a DJ asks of each pair of neighbours in a playlist. A track with no key or no tempo may be
/// followed by any, and follows none that has one.
struct Mixing {
  bool compatible_keys = false;
  double max_tempo_step = 0;  ///< As a share of the slower tempo. 0 is no limit.

  bool is_wanted() const { return compatible_keys || max_tempo_step > 0; }
};

/// `filter`, less the tracks that cannot be reached from `track` in `steps` transitions, or the
/// other way round.
RowFilter within_reach(View& view, RowFilter filter, const Mixing& mixing, const Track& track,
                       std::size_t steps = 1);

}  // namespace akin
