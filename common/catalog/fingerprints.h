#pragma once

#include <span>
#include <string>
#include <vector>

#include "common/catalog/catalog.h"

// Reading fingerprints. Each call throws `corrupt` if a track's is missing or malformed.

namespace akin {

Harmony read_harmony(Catalog& catalog, Row row);

std::vector<Pooled> read_pooled(Catalog& catalog, std::span<const Row> rows);

/// Up to `limit` different recordings. The choice and its order follow the audio's hash, so they
/// are as good as random, yet the same however the catalogue was filled.
std::vector<Row> sample_rows(Catalog& catalog, std::size_t limit);

/// The same among tracks that have metadata under `name`, and under `other_name` unless it is
/// empty.
std::vector<Row> sample_rows_with(Catalog& catalog, const std::string& name,
                                  const std::string& other_name, std::size_t limit);

}  // namespace akin
