#pragma once

#include "common/catalog/tracks.h"
#include "common/search/searcher.h"
#include "common/search/vector_table.h"

namespace akin {

/// What a query starts from: a track in the catalogue, or audio from outside it.
struct Seed {
  Track track;  ///< For outside audio its row is 0, and its metadata are the file's tags.
  Point point;
  Harmony harmony;
  double weight = 1;
};

Seed track_seed(View& view, Row row);
Seed audio_seed(View& view, const Analysis& analysis);

}  // namespace akin
