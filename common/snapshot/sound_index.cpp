#include "common/snapshot/sound_index.h"
#include "common/core/spread.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace akin {
namespace {

/// The leading components and, last, the offset. Half as many would need eight times the
/// candidates, at a million tracks.
constexpr std::size_t index_dimensions = 128;

/// The leading components rank roughly, so many more candidates are scored than are wanted. A
/// larger catalogue needs more of them, up to a million tracks, since its tracks lie closer
/// together.
std::size_t candidates_for(std::size_t count, std::size_t tracks) {
  constexpr double least_spare = 100;
  constexpr double most_spare = 230;
  constexpr double spare_per_fourth_root = 7.3;
  constexpr std::size_t per_result = 3;
  return std::clamp(spare_per_fourth_root * std::pow(tracks, 0.25), least_spare, most_spare) +
         per_result * count;
}

/// How many vectors a query reads, from the nearest clusters. A small catalogue is read whole.
/// A filter may leave only distant clusters, whose centres say less about what they hold.
std::size_t scan_for(std::size_t tracks, const RowFilter& filter) {
  constexpr std::size_t max_read_whole = 10'000;
  if (tracks <= max_read_whole) return tracks;
  if (filter.allowed() != nullptr)
    return std::max<std::size_t>(max_read_whole, 60 * std::sqrt(tracks));
  constexpr double least_scan = 5000;
  constexpr double tracks_per_scanned = 40;
  return std::max(least_scan, std::min(tracks / tracks_per_scanned, 25 * std::sqrt(tracks)));
}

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

VectorIndex empty_index(const VectorTable& table, std::span<const std::int64_t> ids) {
  return {stored_vectors(table, spread(ids, VectorIndex::sample_size(ids.size()))), ids.size()};
}

}  // namespace

VectorIndex build_sound_index(const VectorTable& table, const VectorIndex* previous) {
  std::vector<std::int64_t> ids(table.size());
  for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = table.row(i) << position_bits | i;
  VectorIndex index = previous != nullptr && previous->suits(ids.size())
                          ? previous->copy([&](std::int64_t id) {
                              const std::optional<std::size_t> position = table.find(row_of(id));
                              return position ? std::optional(ids[*position]) : std::nullopt;
                            })
                          : empty_index(table, ids);
  // Tracks that were there before come first.
  for (const auto batch : std::span(ids).subspan(index.size()) | std::views::chunk(batch_tracks)) {
    index.add(stored_vectors(table, batch), batch);
  }
  return index;
}

std::vector<Neighbor> search_sound_index(const VectorIndex& index, const VectorTable& table,
                                         const Point& query, std::size_t count,
                                         const RowFilter& filter) {
  Matrix queries(0, index_dimensions);
  append_leading(queries, query, -1);  // Subtracts each stored offset from the product.
  const std::vector<VectorIndex::Hit> hits = std::move(
      index.search(queries, {.hits = candidates_for(count, table.size()),
                             .scan = scan_for(table.size(), filter),
                             .accept = [&](std::int64_t id) { return filter(row_of(id)); },
                             .accepts_few = filter.allowed() != nullptr})[0]);
  std::vector<std::size_t> positions;
  for (const VectorIndex::Hit& hit : hits) {
    BlockReader::require(positions.emplace_back(position_of(hit.id)) < table.size(), "sound index");
  }
  return table.score(query, positions);
}

}  // namespace akin
