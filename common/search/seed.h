#pragma once

#include <optional>
#include <vector>

#include "common/search/searcher.h"
#include "common/search/vector_table.h"

namespace akin {

/// What a query starts from: a track in the catalogue, or audio from outside it.
struct Seed {
  std::optional<Row> row;
  std::uint64_t audio_hash = 0;
  Point point;
  Harmony harmony;
};

Seed track_seed(View& view, Row row);
Seed audio_seed(View& view, const Analysis& analysis);

}  // namespace akin
