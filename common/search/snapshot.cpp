#include "common/search/snapshot.h"

#include <algorithm>

#include "common/catalog/tracks.h"

namespace akin {

Snapshot::Snapshot(Catalog& catalog, const Snapshot* previous, std::int64_t unusable_base)
    : revision_(catalog.revision()), removed_(list_removed_rows(catalog)) {
  const std::optional<ModelRecord> model = read_model_record(catalog);
  if (previous != nullptr && (!model || model->id != previous->model_id())) previous = nullptr;
  if (previous != nullptr) {
    model_ = previous->model_;
  } else {
    // A catalogue has no model until its first indexing run is some way along.
    model_ = std::make_shared<NamedModel>(model ? *read_model(catalog) : fit_model(catalog));
  }

  std::optional<BaseRecord> base = read_base_record(catalog);
  if (base && base->generation != unusable_base) {
    const bool unchanged = previous != nullptr && previous->base_ &&
                           previous->base_->record().generation == base->generation;
    base_ = unchanged ? previous->base_
                      : std::make_shared<Base>(catalog.folder(), std::move(*base),
                                               model_->model.dimensions());
  }
  read_delta(catalog, previous);
}

void Snapshot::read_delta(Catalog& catalog, const Snapshot* previous) {
  const std::vector<Row> rows = list_rows(catalog, base_ ? base_->record().last_row : 0);
  std::span<const Row> unseen = rows;
  for (; previous != nullptr && !unseen.empty(); unseen = unseen.subspan(1)) {
    const std::optional<std::size_t> position = previous->delta().find(unseen.front());
    if (!position) break;
    const ByteView record = previous->delta().record(*position);
    delta_records_.insert(delta_records_.end(), record.begin(), record.end());
  }
  const Bytes records = embed_rows(catalog, model(), unseen);
  delta_records_.insert(delta_records_.end(), records.begin(), records.end());
}

Point Snapshot::point_of(Row row) const {
  const VectorTable table = base_ && row <= base_->record().last_row ? base_->vectors() : delta();
  const std::optional<std::size_t> position = table.find(row);
  BlockReader::require(position.has_value(), "vectors");
  return table.point(*position);
}

Point Snapshot::point_of(const Pooled& pooled) const {
  const Bytes record = VectorTable::encode(std::array{Row{}}, model().embed({&pooled, 1}));
  return VectorTable(record, model().dimensions()).point(0);
}

std::vector<Neighbor> Snapshot::nearest(const Point& query, std::size_t count,
                                        const RowFilter& filter) const {
  const RowFilter is_wanted = [&](Row row) {
    return filter(row) && !std::ranges::binary_search(removed_, row);
  };
  std::vector<Neighbor> neighbors;
  const auto score_all = [&](const VectorTable& table) {
    for (std::size_t i = 0; i < table.size(); ++i) {
      if (is_wanted(table.row(i))) neighbors.push_back({table.row(i), table.affinity(query, i)});
    }
  };
  if (base_ && (model().is_reduced() || base_->vectors().size() <= min_sound_candidates)) {
    neighbors = search_sound_index(base_->sound_index(), base_->vectors(), query, count, is_wanted);
  } else if (base_) {
    score_all(base_->vectors());
  }
  score_all(delta());
  const auto end = neighbors.begin() + std::min(count, neighbors.size());
  std::ranges::partial_sort(neighbors, end, {},
                            [](const Neighbor& n) { return std::pair(-n.affinity, n.row); });
  neighbors.erase(end, neighbors.end());
  return neighbors;
}

}  // namespace akin
