#pragma once

#include <span>
#include <string>
#include <vector>

#include "common/catalog/catalog.h"
#include "common/core/error.h"
#include "common/fingerprint/melody_output.h"
#include "common/fingerprint/peaks_output.h"
#include "common/fingerprint/pooled_output.h"

// Tracks' fingerprints, an output at a time. A track may lack any output. Each reader throws
// `corrupt` if a value is malformed.

namespace akin {

struct Track;

/// How many tracks lack `output`. It does no work for each track.
std::size_t count_lacking(Catalog& catalog, const Output& output);
bool has_output(Catalog& catalog, Row row, const Output& output);
/// Those of `rows` that have `output`.
std::vector<Row> rows_having(Catalog& catalog, const Output& output, std::vector<Row> rows);
/// The `conflict` for a query that cannot do without `output`.
Error lacks_output(const Track& track, const Output& output);

Fingerprint read_fingerprint(Catalog& catalog, Row row);
std::optional<Harmony> read_harmony(Catalog& catalog, Row row);
/// Nothing if the track lacks the harmony.
std::optional<Music> read_music(Catalog& catalog, Row row);
std::optional<Constellation> read_constellation(Catalog& catalog, Row row);
std::optional<int> read_bandwidth_hz(Catalog& catalog, Row row);
/// What a model takes, for tracks that have the pooled output: see `model_input_in`.
std::vector<Pooled> read_pooled(Catalog& catalog, std::span<const Row> rows);

/// For a track that has just been added.
void write_fingerprint(Catalog& catalog, Row row, const Fingerprint& fingerprint);

/// Up to `limit` different recordings that have the pooled output. The choice and its order follow
/// the audio's hash, so they are as good as random, yet the same however the catalogue was filled.
std::vector<Row> sample_rows(Catalog& catalog, std::size_t limit);

/// The same among tracks that have metadata under `name`, and under `other_name` unless it is
/// empty.
std::vector<Row> sample_rows_with(Catalog& catalog, const std::string& name,
                                  const std::string& other_name, std::size_t limit);

}  // namespace akin
