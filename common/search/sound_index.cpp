#include "common/search/sound_index.h"

#include <algorithm>
#include <cmath>

namespace akin {
namespace {

/// The leading components and, last, the offset: one cache line of codes.
constexpr std::size_t index_dimensions = 64;

constexpr std::size_t candidates_per_result = 4;

/// Smaller catalogues are scanned whole.
constexpr std::size_t scanned_vectors = 50'000;

constexpr std::size_t batch_tracks = 16'384;

// An id holds both the row, for filters, and the position in the table, for scoring.
constexpr int position_bits = 32;
Row row_of(std::int64_t id) { return id >> position_bits; }
std::size_t position_of(std::int64_t id) { return static_cast<std::uint32_t>(id); }

void append_leading(Matrix& vectors, const Point& point, float last) {
  std::vector<float> leading = point.vector;
  leading.resize(index_dimensions - 1);
  leading.push_back(last);
  vectors.append(leading);
}

Matrix stored_vectors(const VectorTable& table, std::span<const std::int64_t> ids) {
  Matrix vectors(0, index_dimensions);
  for (const std::int64_t id : ids) {
    const Point point = table.point(position_of(id));
    append_leading(vectors, point, point.offset);
  }
  return vectors;
}

}  // namespace

VectorIndex build_sound_index(const VectorTable& table) {
  std::vector<std::int64_t> ids(table.size());
  for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = table.row(i) << position_bits | i;

  std::vector<std::int64_t> sample(VectorIndex::sample_size(ids.size()));
  for (std::size_t i = 0; i < sample.size(); ++i) sample[i] = ids[i * ids.size() / sample.size()];

  VectorIndex index(stored_vectors(table, sample), ids.size());
  for (std::size_t first = 0; first < ids.size(); first += batch_tracks) {
    const auto batch = std::span(ids).subspan(first, std::min(batch_tracks, ids.size() - first));
    index.add(stored_vectors(table, batch), batch);
  }
  return index;
}

std::vector<Neighbor> search_sound_index(const VectorIndex& index, const VectorTable& table,
                                         const Point& query, std::size_t count,
                                         const RowFilter& filter) {
  Matrix queries(0, index_dimensions);
  append_leading(queries, query, -1);  // Subtracts each stored offset from the product.
  // A filter thins out every cluster, so more of them are read.
  const std::size_t thinning = filter.allowed() ? table.size() / (filter.allowed()->size() + 1) : 0;
  const std::vector<VectorIndex::Hit> hits = std::move(index.search(
      queries, {.hits = std::max(min_sound_candidates, candidates_per_result * count),
                .scan = static_cast<std::size_t>(scanned_vectors *
                                                 std::sqrt(std::max<std::size_t>(thinning, 1))),
                .accept = [&](std::int64_t id) { return filter(row_of(id)); }})[0]);

  constexpr std::size_t prefetch_distance = 4;
  std::vector<Neighbor> neighbors;
  for (std::size_t i = 0; i < hits.size(); ++i) {
    const std::size_t ahead =
        position_of(hits[std::min(i + prefetch_distance, hits.size() - 1)].id);
    const std::size_t position = position_of(hits[i].id);
    BlockReader::require(std::max(position, ahead) < table.size(), "sound index");
    table.prefetch(ahead);
    neighbors.push_back({row_of(hits[i].id), table.affinity(query, position)});
  }
  return neighbors;
}

}  // namespace akin
