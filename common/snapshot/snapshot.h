#pragma once

#include <memory>
#include <vector>

#include "common/snapshot/base.h"
#include "common/snapshot/catalog_landmarks.h"
#include "common/snapshot/condition_cache.h"
#include "common/snapshot/copy_groups.h"
#include "common/snapshot/named_model.h"
#include "common/snapshot/passage_index.h"
#include "common/snapshot/sound_index.h"
#include "common/snapshot/track_cache.h"

namespace akin {

/// What queries need of one revision of a catalogue: a model, the base built with it, and the
/// delta of tracks added or removed since, which is searched exactly. As a space, it is
/// that of the whole sound. Immutable and thread-safe.
/// What only some queries need is read on first use, from a `catalog` that sees this revision.
class Snapshot final : public Space {
 public:
  /// Reads the revision that `catalog`'s `ReadTransaction` sees, and shares what it can with
  /// `previous`, which may be null. If there is no base, or its generation is `unusable_base`,
  /// every track is in the delta. It writes nothing.
  Snapshot(Catalog& catalog, const Snapshot* previous, std::int64_t unusable_base);

  std::int64_t revision() const { return revision_; }
  /// No other snapshot in this process has it, whereas a restored catalogue repeats revisions.
  std::uint64_t serial() const { return serial_; }
  const std::string& model_id() const { return model_->id; }
  const Model& model() const { return model_->model; }

  float score(float affinity) const override { return model().score(affinity); }

  /// It lasts as long as the snapshot. Throws `conflict` unless the fingerprint is the standard
  /// one.
  FacetSpace facet(Catalog& catalog, SoundFacet facet) const;

  bool has_passage_index() const { return has_passage_index_; }

  /// Needs the passage index.
  std::vector<PassageHit> nearest_passages(Catalog& catalog, const PassageQueries& queries,
                                           RowFilter filter, Sought sought) const;

  /// For a catalogue that keeps the landmark index. The most votes first.
  std::vector<LandmarkIndex::Hit> search_landmarks(Catalog& catalog,
                                                   std::span<const Landmark> landmarks,
                                                   LandmarkIndex::Search search,
                                                   RowFilter filter) const;

  /// Nothing unless the base has it. It lasts as long as the snapshot.
  std::optional<ByteView> beat_sketch(Row row) const;

  const CopyGroups& copy_groups(Catalog& catalog) const;

  const ConditionCache& conditions() const { return *conditions_; }
  const TrackCache& tracks() const { return tracks_; }

  /// Whether the last scan found the track's file to be gone.
  bool is_noted_missing(Catalog& catalog, Row row) const;

 private:
  struct DeltaFacets {
    Bytes records;
    FacetTables none;  ///< Stands in for a base that has no facets.
    FacetTables tables;
  };

  Embeddings embed(const Pooled& pooled) const override { return model().embed({&pooled, 1}); }
  VectorTable base_table() const override;
  VectorTable delta_table() const override { return {delta_records_, model().dimensions()}; }
  std::span<const Row> removed() const override { return removed_; }
  std::vector<Neighbor> search_base(const Point& query, std::size_t count,
                                    const RowFilter& filter) const override;

  void read_delta(Catalog& catalog, const Snapshot* previous);
  void share_caches(Catalog& catalog, const Snapshot* previous);

  std::int64_t revision_;
  std::uint64_t serial_;
  std::shared_ptr<const NamedModel> model_;
  std::shared_ptr<const Base> base_;  // May be null.
  bool has_passage_index_ = false;
  std::vector<Row> removed_;
  std::vector<Row> added_;
  Bytes delta_records_;

  std::shared_ptr<DeltaPassages> delta_passages_;  // Shared by the snapshots of one base.
  Lazy<VectorIndex> delta_passage_index_;
  Lazy<DeltaLandmarks> delta_landmarks_;
  Lazy<DeltaFacets> delta_facets_;
  Lazy<std::vector<Row>> missing_;
  TrackCache tracks_;

  // The previous snapshot's groups are reused while `copy_links_hash_` is unchanged, and its
  // conditions while `metadata_edits_` is.
  std::int64_t copy_links_hash_ = 0;
  std::shared_ptr<const Lazy<CopyGroups>> copy_groups_;
  std::int64_t metadata_edits_ = 0;
  std::unique_ptr<const ConditionCache> conditions_;
};

}  // namespace akin
