#include "common/search/seed.h"

#include "common/catalog/fingerprints.h"
#include "common/catalog/tracks.h"
#include "common/search/snapshot.h"

namespace akin {

Seed track_seed(View& view, Row row) {
  return {.row = row,
          .audio_hash = read_track(view.catalog, row).audio_hash,
          .point = view.snapshot.point_of(row),
          .harmony = read_harmony(view.catalog, row)};
}

Seed audio_seed(View& view, const Analysis& analysis) {
  return {.audio_hash = analysis.audio.hash,
          .point = view.snapshot.point_of(analysis.fingerprint.pooled),
          .harmony = analysis.fingerprint.harmony};
}

}  // namespace akin
