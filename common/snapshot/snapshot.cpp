#include "common/snapshot/snapshot.h"

#include <algorithm>
#include <atomic>

#include "common/catalog/fingerprints.h"
#include "common/catalog/scan_memory.h"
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
  share_caches(catalog, previous);
}

void Snapshot::read_delta(Catalog& catalog, const Snapshot* previous) {
  added_ = list_rows(catalog, base_ ? base_->record().last_row : 0);
  const std::vector<Row> embeddable = rows_having(catalog, pooled_output, added_);
  std::span<const Row> unseen = embeddable;
  if (previous != nullptr) delta_records_ = previous->delta_table().take_known(unseen);
  delta_records_.append_range(embed_rows(catalog, model(), unseen));
}

void Snapshot::share_caches(Catalog& catalog, const Snapshot* previous) {
  copy_links_hash_ = hash_copy_links(catalog);
  const bool has_same_links = previous != nullptr && previous->copy_links_hash_ == copy_links_hash_;
  copy_groups_ = has_same_links ? previous->copy_groups_ : std::make_shared<Lazy<CopyGroups>>();

  // Only with one base does `removed_` have all that has gone since.
  metadata_edits_ = count_metadata_edits(catalog);
  const bool has_same_values = previous != nullptr && base_ && previous->base_ == base_ &&
                               previous->metadata_edits_ == metadata_edits_;
  const Row last_row = !added_.empty() ? added_.back() : base_ ? base_->record().last_row : 0;
  conditions_ = std::make_unique<ConditionCache>(
      last_row, removed_, has_same_values ? previous->conditions_.get() : nullptr);
}

VectorTable Snapshot::base_table() const {
  return base_ ? base_->vectors() : VectorTable({}, model().dimensions());
}

std::vector<Neighbor> Snapshot::search_base(const Point& query, std::size_t count,
                                            const RowFilter& filter) const {
  const VectorTable table = base_table();
  return model().is_reduced() && needs_index(table.size(), filter)
             ? search_sound_index(base_->sound_index(), table, query, count, filter)
             : table.candidates(query, count, filter);
}

FacetSpace Snapshot::facet(Catalog& catalog, SoundFacet facet) const {
  if (catalog.settings().kind != FingerprintKind::standard) {
    throw Error(Error::Kind::conflict,
                "only a catalogue with the default fingerprint can be searched by facet");
  }
  const FacetTables* const stored = base_ ? base_->facets() : nullptr;
  // A base that was written without them leaves every track to the delta.
  const DeltaFacets& delta = delta_facets_.get([&] {
    const FacetTables none{stored != nullptr ? stored->model : fit_facet_model(catalog)};
    DeltaFacets made{embed_facets(catalog,
                                  rows_having(catalog, pooled_output,
                                              stored != nullptr ? added_ : list_rows(catalog)),
                                  none),
                     none, none};
    made.tables.records = made.records;
    return made;
  });
  return {facet, stored != nullptr ? *stored : delta.none, delta.tables, removed_};
}

bool Snapshot::is_noted_missing(Catalog& catalog, Row row) const {
  return std::ranges::binary_search(missing_.get([&] { return list_missing_tracks(catalog); }),
                                    row);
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

std::optional<ByteView> Snapshot::beat_sketch(Row row) const {
  const SketchTable* const sketches = base_ ? base_->beat_sketches() : nullptr;
  return sketches != nullptr ? sketches->find(row) : std::nullopt;
}

const CopyGroups& Snapshot::copy_groups(Catalog& catalog) const {
  return copy_groups_->get([&] { return CopyGroups(list_copy_links(catalog)); });
}

}  // namespace akin
