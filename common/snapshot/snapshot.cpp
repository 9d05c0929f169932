#include "common/snapshot/snapshot.h"

#include <algorithm>
#include <atomic>

#include "common/catalog/fingerprints.h"
#include "common/catalog/tracks.h"

namespace akin {
namespace {

std::atomic<std::uint64_t> snapshots_made = 0;

/// Whether scoring each track that passes a filter would be slower than searching the index, all of
/// which a narrow filter makes it read.
bool needs_index(std::size_t tracks, const RowFilter& filter) {
  const std::size_t passing = filter.allowed() != nullptr ? filter.allowed()->size() : tracks;
  return std::min(passing, tracks) > std::max<std::size_t>(1000, tracks / 50);
}

std::vector<Neighbor> score_all(const VectorTable& table, const Point& query,
                                const RowFilter& filter) {
  std::vector<std::size_t> positions;
  if (filter.allowed() != nullptr && filter.allowed()->size() < table.size()) {
    for (const Row row : filter.allowed()->rows()) {
      const std::optional<std::size_t> position = table.find(row);
      if (position && filter(row)) positions.push_back(*position);
    }
  } else {
    for (std::size_t position = 0; position < table.size(); ++position) {
      if (filter(table.row(position))) positions.push_back(position);
    }
  }
  return table.score(query, positions);
}

}  // namespace

Snapshot::Snapshot(Catalog& catalog, const Snapshot* previous, std::int64_t unusable_base)
    : revision_(catalog.revision()), serial_(++snapshots_made) {
  const std::optional<ModelRecord> model = read_model_record(catalog);
  if (previous != nullptr && (!model || model->id != previous->model_id())) previous = nullptr;
  if (previous != nullptr) {
    model_ = previous->model_;
  } else {
    // A catalogue has no model until its first indexing run is some way along.
    model_ = std::make_shared<NamedModel>(model ? *read_model(catalog) : fit_model(catalog));
  }

  std::optional<BaseRecord> base = read_base_record(catalog);
  if (base && base->generation == unusable_base) base.reset();
  if (base) {
    BlockReader::require(is_base_record_intact(catalog), "base");
    removed_ = list_removed_rows(catalog);
  }
  if (base && previous != nullptr && previous->base_ &&
      previous->base_->record().generation == base->generation) {
    base_ = previous->base_;
    delta_passages_ = previous->delta_passages_;
  } else {
    if (base)
      base_ =
          std::make_shared<Base>(catalog.folder(), std::move(*base), model_->model.dimensions());
    delta_passages_ = std::make_shared<DeltaPassages>();
  }
  has_passage_index_ =
      catalog.index_passages() && (!base_ || akin::has_passage_index(base_->record()));
  read_delta(catalog, previous);
}

void Snapshot::read_delta(Catalog& catalog, const Snapshot* previous) {
  added_ = list_rows(catalog, base_ ? base_->record().last_row : 0);
  const std::vector<Row> embeddable = rows_having(catalog, pooled_output, added_);
  std::span<const Row> unseen = embeddable;
  for (; previous != nullptr && !unseen.empty(); unseen = unseen.subspan(1)) {
    const std::optional<std::size_t> position = previous->delta().find(unseen.front());
    if (!position) break;
    const ByteView record = previous->delta().record(*position);
    delta_records_.append_range(record);
  }
  const Bytes records = embed_rows(catalog, model(), unseen);
  delta_records_.append_range(records);
}

VectorTable Snapshot::table_for(Row row) const {
  return base_ && row <= base_->record().last_row ? base_->vectors() : delta();
}

std::pair<VectorTable, std::size_t> Snapshot::locate(Row row) const {
  const VectorTable table = table_for(row);
  const std::optional<std::size_t> position = table.find(row);
  BlockReader::require(position.has_value(), "vectors");
  return {table, *position};
}

Point Snapshot::point_of(Row row) const {
  const auto [table, position] = locate(row);
  return table.point(position);
}

Point Snapshot::point_of(const Pooled& pooled) const {
  const Bytes record = VectorTable::encode(std::array{Row{}}, model().embed({&pooled, 1}));
  return VectorTable(record, model().dimensions()).point(0);
}

float Snapshot::affinity(const Point& query, Row row) const {
  const auto [table, position] = locate(row);
  return table.affinity(query, position);
}

std::vector<Neighbor> Snapshot::nearest(const Point& query, std::size_t count,
                                        RowFilter filter) const {
  filter.exclude(removed_);
  std::vector<Neighbor> neighbors;
  if (base_ && model().is_reduced() && needs_index(base_->vectors().size(), filter)) {
    neighbors = search_sound_index(base_->sound_index(), base_->vectors(), query, count, filter);
  } else if (base_) {
    neighbors = score_all(base_->vectors(), query, filter);
  }
  neighbors.append_range(score_all(delta(), query, filter));
  const auto end = neighbors.begin() + std::min(count, neighbors.size());
  std::ranges::partial_sort(neighbors, end, {},
                            [](const Neighbor& n) { return std::pair(-n.affinity, n.row); });
  neighbors.erase(end, neighbors.end());
  return neighbors;
}

std::vector<PassageHit> Snapshot::nearest_passages(Catalog& catalog, const PassageQueries& queries,
                                                   RowFilter filter, Sought sought) const {
  filter.exclude(removed_);
  std::vector indexes = {
      &delta_passage_index_.get([&] { return delta_passages_->build(catalog, added_); })};
  if (base_) indexes.push_back(base_->passage_index());
  return search_passages(indexes, queries, filter, sought);
}

std::vector<LandmarkIndex::Hit> Snapshot::search_landmarks(Catalog& catalog,
                                                           std::span<const Landmark> landmarks,
                                                           LandmarkIndex::Search search,
                                                           RowFilter filter) const {
  filter.exclude(removed_);
  search.accept = std::cref(filter);
  const LandmarkIndex* const indexed = base_ ? base_->landmark_index() : nullptr;
  // A base that was written without them leaves every track to the delta.
  const DeltaLandmarks& delta = delta_landmarks_.get([&] {
    return DeltaLandmarks(catalog, rows_having(catalog, peaks_output,
                                               indexed != nullptr ? added_ : list_rows(catalog)));
  });
  std::vector<LandmarkIndex::Hit> hits = delta.index().search(landmarks, search);
  if (indexed != nullptr) hits.append_range(indexed->search(landmarks, search));
  std::ranges::stable_sort(hits, std::greater(), &LandmarkIndex::Hit::votes);
  hits.resize(std::min(hits.size(), search.hits));
  return hits;
}

const CopyGroups& Snapshot::copy_groups(Catalog& catalog) const {
  return copy_groups_.get([&] { return CopyGroups(list_copy_links(catalog)); });
}

}  // namespace akin
