#include "common/snapshot/passage_index.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "common/catalog/fingerprints.h"
#include "common/core/parallel.h"
#include "common/core/spread.h"

namespace akin {
namespace {

VectorIndex::Search search_for(Sought sought, std::size_t index_size) {
  if (sought == Sought::copies) return {.hits = 12, .scan = 4000};
  // The least scan is all of a few hundred songs. Chance fills more of the hits in a large index.
  return {.hits = std::clamp<std::size_t>(index_size / 150'000, hits_per_query, 100),
          .scan = std::max<std::size_t>(16'000, 7 * std::sqrt(index_size))};
}

constexpr std::size_t batch_tracks = 2048;

/// Enough tracks to tell how many vectors a track has, on average.
constexpr std::size_t survey_tracks = 256;

std::vector<IndexedPassages> read_passages(Catalog& catalog, std::span<const Row> rows) {
  std::vector<IndexedPassages> passages(rows.size());
  std::mutex catalog_mutex;
  parallel_for(rows.size(), [&](std::size_t i) {
    std::unique_lock lock(catalog_mutex);
    const std::optional<Music> music = read_music(catalog, rows[i]);
    lock.unlock();
    if (music) passages[i] = passages_to_index(*music);
  });
  return passages;
}

Matrix to_floats(const Table<std::int8_t>& vectors) {
  return {{vectors.values().begin(), vectors.values().end()}, passage_dimensions};
}

/// Vectors with their ids: each has the row in its high bits, and the place code in its low ones.
struct Entries {
  Matrix vectors{0, passage_dimensions};
  std::vector<std::int64_t> ids;

  void add(Row row, const IndexedPassages& passages) {
    vectors.append(to_floats(passages.vectors).values());
    for (const std::uint32_t place_code : passages.place_codes)
      ids.push_back(row << passage_place_bits | place_code);
  }
};

Entries read_entries(Catalog& catalog, std::span<const Row> rows) {
  const std::vector<IndexedPassages> passages = read_passages(catalog, rows);
  Entries entries;
  for (const auto& [row, own] : std::views::zip(rows, passages)) entries.add(row, own);
  return entries;
}

VectorIndex index_of(const Entries& entries) {
  VectorIndex index(entries.vectors, entries.ids.size());
  index.add(entries.vectors, entries.ids);
  return index;
}

void add_tracks(VectorIndex& index, Catalog& catalog, std::span<const Row> rows) {
  for (const auto batch : rows | std::views::chunk(batch_tracks)) {
    const Entries entries = read_entries(catalog, batch);
    index.add(entries.vectors, entries.ids);
  }
}

VectorIndex brought_up_to_date(const VectorIndex& previous, Catalog& catalog,
                               std::span<const Row> rows) {
  const RowSet present(rows);
  Row last = 0;
  VectorIndex index = previous.copy([&](std::int64_t id) {
    const Row row = id >> passage_place_bits;
    last = std::max(last, row);
    return present.contains(row) ? std::optional(id) : std::nullopt;
  });
  add_tracks(index, catalog, {std::ranges::upper_bound(rows, last), rows.end()});
  return index;
}

}  // namespace

VectorIndex build_passage_index(Catalog& catalog, std::span<const Row> rows,
                                const VectorIndex* previous) {
  if (rows.size() <= batch_tracks) return index_of(read_entries(catalog, rows));

  const std::size_t expected =
      read_entries(catalog, spread(rows, survey_tracks)).ids.size() * rows.size() / survey_tracks;
  if (previous != nullptr && previous->suits(expected)) {
    return brought_up_to_date(*previous, catalog, rows);
  }
  const std::size_t sample_tracks =
      rows.size() * VectorIndex::sample_size(expected + 1) / (expected + 1);
  VectorIndex index(read_entries(catalog, spread(rows, sample_tracks + 1)).vectors, expected);
  add_tracks(index, catalog, rows);
  return index;
}

VectorIndex DeltaPassages::build(Catalog& catalog, std::span<const Row> rows) {
  const std::scoped_lock lock(mutex_);
  std::vector<Row> unseen;
  std::ranges::copy_if(rows, std::back_inserter(unseen),
                       [&](Row row) { return !passages_.contains(row); });
  std::vector<IndexedPassages> read = read_passages(catalog, unseen);
  passages_.insert_range(std::views::zip(unseen, read | std::views::as_rvalue));

  Entries entries;
  for (const Row row : rows) entries.add(row, passages_[row]);
  VectorIndex index(entries.vectors, 0);  // One cluster: it is too short-lived to repay more.
  index.add(entries.vectors, entries.ids);
  return index;
}

std::vector<PassageHit> search_passages(std::span<const VectorIndex* const> indexes,
                                        const PassageQueries& queries, const RowFilter& filter,
                                        Sought sought) {
  std::size_t total_size = 0;
  for (const VectorIndex* index : indexes) total_size += index->size();
  VectorIndex::Search search = search_for(sought, total_size);
  search.accept = [&](std::int64_t id) { return filter(id >> passage_place_bits); };
  search.accepts_few = filter.allowed() != nullptr;

  const Matrix vectors = to_floats(queries.vectors);
  std::vector<std::vector<VectorIndex::Hit>> nearest(vectors.rows());
  for (const VectorIndex* index : indexes) {
    if (index->size() == 0) continue;
    for (const auto& [merged, found] : std::views::zip(nearest, index->search(vectors, search))) {
      const auto middle = merged.insert(merged.end(), found.begin(), found.end());
      std::ranges::inplace_merge(merged, middle, std::greater(), &VectorIndex::Hit::product);
      merged.resize(std::min(merged.size(), search.hits));
    }
  }

  constexpr std::uint32_t place_mask = (1U << passage_place_bits) - 1;
  std::vector<PassageHit> hits;
  for (std::uint32_t query = 0; query < nearest.size(); ++query) {
    for (const auto& [id, product] : nearest[query]) {
      hits.push_back(
          {query, static_cast<std::uint32_t>(id & place_mask), id >> passage_place_bits, product});
    }
  }
  return hits;
}

}  // namespace akin
