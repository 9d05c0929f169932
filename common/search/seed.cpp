#include "common/search/seed.h"

#include "common/catalog/fingerprints.h"
#include "common/search/snapshot.h"

namespace akin {

Seed track_seed(View& view, Row row) {
  return {read_track(view.catalog, row), view.snapshot.point_of(row),
          read_harmony(view.catalog, row)};
}

Seed audio_seed(View& view, const Analysis& analysis) {
  return {to_track(analysis), view.snapshot.point_of(analysis.fingerprint.pooled),
          analysis.fingerprint.harmony};
}

}  // namespace akin
