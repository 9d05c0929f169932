#include "common/search/seed.h"

#include "common/catalog/fingerprints.h"
#include "common/snapshot/snapshot.h"

namespace akin {

const Point& Seed::required_point() const {
  if (!point) throw lacks_output(track, pooled_output);
  return *point;
}

const Harmony& Seed::required_harmony() const {
  if (!harmony) throw lacks_output(track, harmony_output);
  return *harmony;
}

Seed track_seed(View& view, Row row) {
  Seed seed{.track = read_track(view.catalog, row), .harmony = read_harmony(view.catalog, row)};
  if (has_output(view.catalog, row, pooled_output)) seed.point = view.snapshot.point_of(row);
  return seed;
}

Seed audio_seed(View& view, const Analysis& analysis) {
  return {to_track(analysis), view.snapshot.point_of(pooled_in(analysis.fingerprint).value()),
          harmony_in(analysis.fingerprint)};
}

}  // namespace akin
