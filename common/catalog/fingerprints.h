#pragma once

#include <span>
#include <vector>

#include "common/catalog/catalog.h"

// Reading fingerprints. Each call throws `corrupt` if a track's is missing or malformed.

namespace akin {

Harmony read_harmony(Catalog& catalog, Row row);

std::vector<Pooled> read_pooled(Catalog& catalog, std::span<const Row> rows);

/// Up to `limit` different recordings. The choice and its order follow the audio's hash, so they
/// are as good as random, yet the same however the catalogue was filled.
std::vector<Row> sample_rows(Catalog& catalog, std::size_t limit);

}  // namespace akin
