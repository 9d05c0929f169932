#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/catalog/catalog.h"

// The catalogue's record of what is derived from its fingerprints: the model, and the base, which
// is the set of index files built with that model at one commit.

namespace akin {

struct ModelRecord {
  std::string id;
  std::size_t track_count = 0;  ///< Of the catalogue, when the model was fitted.
  Row last_row = 0;             ///< Likewise.
};

struct BaseRecord {
  std::int64_t generation = 0;  ///< Names the files, and rises with each new base.
  Row last_row = 0;             ///< Later tracks are not in the files.
  Bytes seals;                  ///< What the files were like when written.
};

std::optional<ModelRecord> read_model_record(Catalog& catalog);

/// The encoded model, which must exist.
Bytes read_model_bytes(Catalog& catalog);

std::optional<BaseRecord> read_base_record(Catalog& catalog);

/// Tracks that are gone but may be in the base, in rising order.
std::vector<Row> list_removed_rows(Catalog& catalog);
/// Whether those two are as they were written.
bool is_base_record_intact(Catalog& catalog);

/// Replaces the model. The same transaction must write a base built with it.
void write_model(Catalog& catalog, const ModelRecord& record, ByteView bytes);

/// Replaces the base with one that was built after the tracks in `removed` had gone.
void write_base(Catalog& catalog, const BaseRecord& record, std::span<const Row> removed);

}  // namespace akin
