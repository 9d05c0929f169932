#include "common/catalog/derived.h"

#include "common/catalog/checksums.h"
#include "common/catalog/database.h"

namespace akin {
namespace {

Bytes copy_of(ByteView bytes) { return {bytes.begin(), bytes.end()}; }

}  // namespace

std::optional<ModelRecord> read_model_record(Catalog& catalog) {
  Query model = catalog.database().query("SELECT id, track_count, last_row FROM model");
  if (!model.step()) return std::nullopt;
  return ModelRecord{model.text(0), static_cast<std::size_t>(model.integer(1)), model.integer(2)};
}

Bytes read_model_bytes(Catalog& catalog) {
  Query model = catalog.database().query("SELECT blocks FROM model");
  BlockReader::require(model.step(), "model");
  return copy_of(model.bytes(0));
}

std::optional<BaseRecord> read_base_record(Catalog& catalog) {
  Query base = catalog.database().query("SELECT generation, last_row, seals FROM base");
  if (!base.step()) return std::nullopt;
  return BaseRecord{base.integer(0), base.integer(1), copy_of(base.bytes(2))};
}

bool is_base_record_intact(Catalog& catalog) {
  return is_table_intact(catalog, "base") && is_table_intact(catalog, "removed_rows");
}

std::vector<Row> list_removed_rows(Catalog& catalog) {
  return catalog.database().integers("SELECT row FROM removed_rows ORDER BY row");
}

void write_model(Catalog& catalog, const ModelRecord& record, ByteView bytes) {
  catalog.database().run("DELETE FROM model");
  catalog.database().run("INSERT INTO model VALUES (?, ?, ?, ?)", record.id, record.track_count,
                         record.last_row, bytes);
  reset_checksum(catalog, "model");
}

void write_base(Catalog& catalog, const BaseRecord& record, std::span<const Row> removed) {
  Database& database = catalog.database();
  database.run("DELETE FROM base");
  database.run("INSERT INTO base VALUES (?, ?, ?)", record.generation, record.last_row,
               record.seals);
  for (const Row row : removed) database.run("DELETE FROM removed_rows WHERE row = ?", row);
  reset_checksum(catalog, "base");
  reset_checksum(catalog, "removed_rows");
}

}  // namespace akin
