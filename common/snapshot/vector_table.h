#pragma once

#include <optional>
#include <span>
#include <vector>

#include "common/catalog/catalog.h"
#include "common/model/model.h"
#include "common/snapshot/row_filter.h"

namespace akin {

/// One track's place in a model's space.
struct Point {
  std::vector<float> vector;
  float offset = 0;
};

struct Neighbor {
  Row row;
  float affinity;
};

/// Leaves the `count` with the highest affinity, best first.
void keep_nearest(std::vector<Neighbor>& neighbors, std::size_t count);

/// A view of tracks' embeddings as records of one size, in order of row. Records stand alone, so
/// tables can be cut and joined as bytes.
class VectorTable {
 public:
  static std::size_t record_bytes(std::size_t dimensions);

  /// The records for `embeddings`, whose tracks are `rows`.
  static Bytes encode(std::span<const Row> rows, const Embeddings& embeddings);

  /// `records` must be aligned to 8 bytes and outlive the table.
  VectorTable(ByteView records, std::size_t dimensions);

  std::size_t size() const { return records_.size() / record_bytes_; }

  ByteView record(std::size_t position) const;
  Row row(std::size_t position) const;
  Point point(std::size_t position) const;
  float affinity(const Point& query, std::size_t position) const;

  /// The tracks at `positions`, in that order. Quicker than asking for each.
  std::vector<Neighbor> score(const Point& query, std::span<const std::size_t> positions) const;

  /// In no order, tracks that pass `filter`, among which are the `count` nearest to `query`.
  std::vector<Neighbor> candidates(const Point& query, std::size_t count,
                                   const RowFilter& filter) const;

  std::optional<std::size_t> find(Row row) const;

  /// Takes the leading `rows` that this table has off the span, and returns their records.
  Bytes take_known(std::span<const Row>& rows) const;

 private:
  ByteView records_;
  std::size_t dimensions_;
  std::size_t record_bytes_;
};

/// Embeds the stored fingerprints of `rows`, on all cores, as the records of a `VectorTable`.
Bytes embed_rows(Catalog& catalog, const Model& model, std::span<const Row> rows);

}  // namespace akin
