#include "common/snapshot/space.h"

#include <array>
#include <cmath>

#include "common/dsp/kernels.h"

namespace akin {

std::pair<VectorTable, std::size_t> Space::locate(Row row) const {
  if (const std::optional<std::size_t> position = delta_table().find(row))
    return {delta_table(), *position};
  const VectorTable table = base_table();
  const std::optional<std::size_t> position = table.find(row);
  BlockReader::require(position.has_value(), "vectors");
  return {table, *position};
}

Point Space::point_of(Row row) const {
  const auto [table, position] = locate(row);
  return table.point(position);
}

Point Space::point_of(const Pooled& pooled) const {
  const Embeddings embedded = embed(pooled);
  const Bytes record = VectorTable::encode(std::array{Row{}}, embedded);
  return VectorTable(record, embedded.vectors.columns()).point(0);
}

float Space::affinity(const Point& query, Row row) const {
  const auto [table, position] = locate(row);
  return table.affinity(query, position);
}

std::vector<Neighbor> Space::nearest(const Point& query, std::size_t count,
                                     RowFilter filter) const {
  filter.exclude(removed());
  std::vector<Neighbor> neighbors = search_base(query, count, filter);
  neighbors.append_range(delta_table().candidates(query, count, filter));
  keep_nearest(neighbors, count);
  return neighbors;
}

float affinity(const Point& a, const Point& b) {
  return dot(a.vector, b.vector) - a.offset - b.offset;
}

Point blend(const Point& from, const Point& to, float share) {
  Point point{from.vector, std::lerp(from.offset, to.offset, share)};
  scale(point.vector, 1 - share);
  add_scaled(point.vector, to.vector, share);
  return point;
}

}  // namespace akin
