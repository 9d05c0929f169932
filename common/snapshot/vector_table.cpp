#include "common/snapshot/vector_table.h"

#include <algorithm>
#include <cstring>
#include <limits>

#include "common/dsp/half.h"
#include "common/snapshot/embedding.h"

namespace akin {
namespace {

// A record is a row, an offset, the vector in 16 bits, and padding to a multiple of 8 bytes.
constexpr std::size_t offset_at = sizeof(Row);
constexpr std::size_t vector_at = offset_at + sizeof(float);

constexpr std::size_t cache_line_bytes = 64;
constexpr std::size_t prefetch_distance = 4;

/// A filter that passes under one track in this many is quicker to go through than the table.
constexpr std::size_t sparse_share = 4;

template <typename T>
T load(ByteView record, std::size_t at) {
  T value;
  std::memcpy(&value, &record[at], sizeof value);
  return value;
}

std::span<const Half> vector_of(ByteView record, std::size_t dimensions) {
  return {reinterpret_cast<const Half*>(record.data() + vector_at), dimensions};
}

}  // namespace

void keep_nearest(std::vector<Neighbor>& neighbors, std::size_t count) {
  const auto end = neighbors.begin() + std::min(count, neighbors.size());
  std::ranges::partial_sort(neighbors, end, {},
                            [](const Neighbor& n) { return std::pair(-n.affinity, n.row); });
  neighbors.erase(end, neighbors.end());
}

std::size_t VectorTable::record_bytes(std::size_t dimensions) {
  return (vector_at + dimensions * sizeof(Half) + sizeof(Row) - 1) / sizeof(Row) * sizeof(Row);
}

Bytes VectorTable::encode(std::span<const Row> rows, const Embeddings& embeddings) {
  const std::size_t dimensions = embeddings.vectors.columns();
  Bytes records(rows.size() * record_bytes(dimensions));
  for (std::size_t i = 0; i < rows.size(); ++i) {
    std::byte* record = &records[i * record_bytes(dimensions)];
    std::memcpy(record, &rows[i], sizeof(Row));
    std::memcpy(record + offset_at, &embeddings.offsets[i], sizeof(float));
    to_half(embeddings.vectors.row(i), {reinterpret_cast<Half*>(record + vector_at), dimensions});
  }
  return records;
}

VectorTable::VectorTable(ByteView records, std::size_t dimensions)
    : records_(records), dimensions_(dimensions), record_bytes_(record_bytes(dimensions)) {}

ByteView VectorTable::record(std::size_t position) const {
  return records_.subspan(position * record_bytes_, record_bytes_);
}

Row VectorTable::row(std::size_t position) const { return load<Row>(record(position), 0); }

Point VectorTable::point(std::size_t position) const {
  const ByteView stored = record(position);
  return {to_float(vector_of(stored, dimensions_)), load<float>(stored, offset_at)};
}

float VectorTable::affinity(const Point& query, std::size_t position) const {
  const ByteView stored = record(position);
  return dot(query.vector, vector_of(stored, dimensions_)) -
         (query.offset + load<float>(stored, offset_at));
}

std::vector<Neighbor> VectorTable::score(const Point& query,
                                         std::span<const std::size_t> positions) const {
  std::vector<Neighbor> neighbors;
  neighbors.reserve(positions.size());
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const ByteView ahead = record(positions[std::min(i + prefetch_distance, positions.size() - 1)]);
    for (std::size_t at = 0; at < ahead.size(); at += cache_line_bytes) {
      __builtin_prefetch(&ahead[at]);
    }
    neighbors.push_back({row(positions[i]), affinity(query, positions[i])});
  }
  return neighbors;
}

std::vector<Neighbor> VectorTable::candidates(const Point& query, std::size_t count,
                                              const RowFilter& filter) const {
  if (const RowSet* allowed = filter.allowed();
      allowed != nullptr && allowed->size() < size() / sparse_share) {
    std::vector<std::size_t> positions;
    for (const Row wanted : allowed->rows()) {
      if (const std::optional<std::size_t> position = find(wanted); position && filter(wanted))
        positions.push_back(*position);
    }
    return score(query, positions);
  }
  std::vector<Neighbor> best;
  float least = std::numeric_limits<float>::lowest();
  for (std::size_t position = 0; position < size(); ++position) {
    if (filter.allowed() != nullptr && !filter.allowed()->contains(row(position))) continue;
    const float found = affinity(query, position);
    if (found < least || !filter(row(position))) continue;
    best.push_back({row(position), found});
    if (best.size() > 2 * count + 1) {
      keep_nearest(best, count + 1);
      least = best.back().affinity;
    }
  }
  return best;
}

Bytes VectorTable::take_known(std::span<const Row>& rows) const {
  Bytes records;
  for (; !rows.empty(); rows = rows.subspan(1)) {
    const std::optional<std::size_t> position = find(rows.front());
    if (!position) break;
    records.append_range(record(*position));
  }
  return records;
}

std::optional<std::size_t> VectorTable::find(Row wanted) const {
  if (size() == 0 || wanted < row(0) || wanted > row(size() - 1)) return std::nullopt;
  // Rows rise by at least one, which leaves only as many places as there are gaps.
  std::size_t low = size() - 1 - std::min<std::size_t>(row(size() - 1) - wanted, size() - 1);
  for (std::size_t high = std::min<std::size_t>(wanted - row(0), size() - 1); low < high;) {
    const std::size_t middle = low + (high - low) / 2;
    if (row(middle) < wanted) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return row(low) == wanted ? std::optional(low) : std::nullopt;
}

Bytes embed_rows(Catalog& catalog, const Model& model, std::span<const Row> rows) {
  const std::size_t stride = VectorTable::record_bytes(model.dimensions());
  Bytes records(rows.size() * stride);
  read_in_batches(catalog, rows, [&](std::size_t first, std::span<const Pooled> batch) {
    std::ranges::copy(VectorTable::encode(rows.subspan(first, batch.size()), model.embed(batch)),
                      &records[first * stride]);
  });
  return records;
}

}  // namespace akin
