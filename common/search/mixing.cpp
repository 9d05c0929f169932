#include "common/search/mixing.h"

#include <cmath>
#include <utility>

#include "common/features/harmony/key.h"
#include "common/snapshot/snapshot.h"

namespace akin {
namespace {

/// A path that counted on the whole of each step would need a track at just the right tempo for
/// each.
constexpr double dependable_share_of_step = 0.6;

}  // namespace

RowFilter within_reach(View& view, RowFilter filter, const Mixing& mixing, const Track& track,
                       std::size_t steps) {
  if (const std::optional<Key> key = parse_key(track.key); key && mixing.compatible_keys) {
    HasValue near{"key"};
    for (const Key& other : all_keys()) {
      if (std::cmp_less_equal(moves_between(*key, other), steps))
        near.values.push_back(to_string(other));
    }
    filter.restrict_to(view.snapshot.conditions().rows_meeting(view.catalog, near));
  }
  if (track.tempo_bpm > 0 && mixing.max_tempo_step > 0) {
    const double ratio =
        std::pow(1 + mixing.max_tempo_step, 1 + dependable_share_of_step * (steps - 1));
    const InRange near{InRange::Quantity::tempo_bpm, track.tempo_bpm / ratio,
                       track.tempo_bpm * ratio};
    filter.restrict_to(std::make_shared<RowSet>(find_by_condition(view.catalog, near)));
  }
  return filter;
}

}  // namespace akin
