#include "common/catalog/fingerprints.h"

#include "common/catalog/database.h"

namespace akin {

Harmony read_harmony(Catalog& catalog, Row row) {
  Query stored =
      catalog.database().query("SELECT blocks FROM harmony_fingerprints WHERE row = ?", row);
  BlockReader::require(stored.step(), "harmony_fingerprints");
  return decode_harmony(stored.bytes(0));
}

std::vector<Pooled> read_pooled(Catalog& catalog, std::span<const Row> rows) {
  std::vector<Pooled> pooled;
  pooled.reserve(rows.size());
  for (const Row row : rows) {
    Query stored =
        catalog.database().query("SELECT blocks FROM pooled_fingerprints WHERE row = ?", row);
    BlockReader::require(stored.step(), "pooled_fingerprints");
    pooled.push_back(decode_pooled(stored.bytes(0)));
  }
  return pooled;
}

std::vector<Row> sample_rows(Catalog& catalog, std::size_t limit) {
  return catalog.database().integers(
      "SELECT min(row) FROM tracks GROUP BY audio_hash ORDER BY audio_hash LIMIT ?", limit);
}

std::vector<Row> sample_rows_with(Catalog& catalog, const std::string& name,
                                  const std::string& other_name, std::size_t limit) {
  return catalog.database().integers(
      "SELECT min(row) FROM tracks"
      " WHERE EXISTS (SELECT 1 FROM metadata WHERE row = tracks.row AND name = ?1)"
      " AND (?2 = '' OR EXISTS (SELECT 1 FROM metadata WHERE row = tracks.row AND name = ?2))"
      " GROUP BY audio_hash ORDER BY audio_hash LIMIT ?3",
      name, other_name, limit);
}

}  // namespace akin
