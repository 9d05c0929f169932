#include "common/search/passage_index.h"

#include <algorithm>

#include "common/catalog/fingerprints.h"
#include "common/core/parallel.h"

namespace akin {
namespace {

/// Each query reads the nearest clusters up to this share of the index, and at least this many
/// vectors: all of a few hundred songs.
constexpr std::size_t scanned_share = 128;
constexpr std::size_t min_scanned = 20'000;

constexpr std::size_t batch_tracks = 2048;

/// Enough tracks to tell how many vectors a track has, on average.
constexpr std::size_t survey_tracks = 64;

std::vector<IndexedPassages> read_passages(Catalog& catalog, std::span<const Row> rows) {
  std::vector<IndexedPassages> passages(rows.size());
  std::mutex catalog_mutex;
  parallel_for(rows.size(), [&](std::size_t i) {
    std::unique_lock lock(catalog_mutex);
    const Harmony harmony = read_harmony(catalog, rows[i]);
    lock.unlock();
    passages[i] = passages_to_index(harmony);
  });
  return passages;
}

Matrix to_floats(const Table<std::int8_t>& vectors) {
  return {{vectors.values().begin(), vectors.values().end()}, passage_dimensions};
}

/// Vectors with their ids: the row, above the label's bits.
struct Entries {
  Matrix vectors{0, passage_dimensions};
  std::vector<std::int64_t> ids;

  void add(Row row, const IndexedPassages& passages) {
    vectors.append(to_floats(passages.vectors).values());
    for (const std::uint32_t label : passages.labels)
      ids.push_back(row << passage_label_bits | label);
  }
};

Entries read_entries(Catalog& catalog, std::span<const Row> rows) {
  const std::vector<IndexedPassages> passages = read_passages(catalog, rows);
  Entries entries;
  for (std::size_t i = 0; i < rows.size(); ++i) entries.add(rows[i], passages[i]);
  return entries;
}

std::vector<Row> spread(std::span<const Row> rows, std::size_t count) {
  std::vector<Row> chosen(std::min(count, rows.size()));
  for (std::size_t i = 0; i < chosen.size(); ++i) chosen[i] = rows[i * rows.size() / chosen.size()];
  return chosen;
}

VectorIndex index_of(const Entries& entries) {
  VectorIndex index(entries.vectors, entries.ids.size());
  index.add(entries.vectors, entries.ids);
  return index;
}

}  // namespace

VectorIndex build_passage_index(Catalog& catalog, std::span<const Row> rows) {
  if (rows.size() <= batch_tracks) return index_of(read_entries(catalog, rows));

  const std::size_t per_track =
      read_entries(catalog, spread(rows, survey_tracks)).ids.size() / survey_tracks + 1;
  const std::size_t expected = per_track * rows.size();
  const std::vector<Row> sample = spread(rows, VectorIndex::sample_size(expected) / per_track + 1);
  VectorIndex index(read_entries(catalog, sample).vectors, expected);
  for (std::size_t first = 0; first < rows.size(); first += batch_tracks) {
    const Entries entries =
        read_entries(catalog, rows.subspan(first, std::min(batch_tracks, rows.size() - first)));
    index.add(entries.vectors, entries.ids);
  }
  return index;
}

VectorIndex DeltaPassages::build(Catalog& catalog, std::span<const Row> rows) {
  const std::scoped_lock lock(mutex_);
  std::vector<Row> unseen;
  std::ranges::copy_if(rows, std::back_inserter(unseen),
                       [&](Row row) { return !passages_.contains(row); });
  std::vector<IndexedPassages> read = read_passages(catalog, unseen);
  for (std::size_t i = 0; i < unseen.size(); ++i) passages_[unseen[i]] = std::move(read[i]);

  Entries entries;
  for (const Row row : rows) entries.add(row, passages_[row]);
  VectorIndex index(entries.vectors, 0);  // One cluster: it is too short-lived to repay more.
  index.add(entries.vectors, entries.ids);
  return index;
}

std::vector<PassageHit> search_passages(std::span<const VectorIndex* const> indexes,
                                        const PassageQueries& queries, const RowFilter& filter) {
  const Matrix vectors = to_floats(queries.vectors);
  std::vector<std::vector<VectorIndex::Hit>> nearest(vectors.rows());
  for (const VectorIndex* index : indexes) {
    if (index->size() == 0) continue;
    const auto found = index->search(
        vectors, {.hits = hits_per_query,
                  .scan = std::max(min_scanned, index->size() / scanned_share),
                  .accept = [&](std::int64_t id) { return filter(id >> passage_label_bits); }});
    for (std::size_t query = 0; query < found.size(); ++query) {
      auto& merged = nearest[query];
      const auto middle = merged.insert(merged.end(), found[query].begin(), found[query].end());
      std::ranges::inplace_merge(merged, middle, std::greater(), &VectorIndex::Hit::product);
      merged.resize(std::min(merged.size(), hits_per_query));
    }
  }

  constexpr std::uint32_t label_mask = (1U << passage_label_bits) - 1;
  std::vector<PassageHit> hits;
  for (std::uint32_t query = 0; query < nearest.size(); ++query) {
    for (const auto& [id, product] : nearest[query]) {
      hits.push_back(
          {query, static_cast<std::uint32_t>(id & label_mask), id >> passage_label_bits, product});
    }
  }
  return hits;
}

}  // namespace akin
