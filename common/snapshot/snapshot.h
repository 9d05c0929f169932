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

namespace akin {

/// What queries need of one revision of a catalogue: a model, the base built with it, and the
/// delta of tracks added or removed since, which is searched exactly. Immutable and thread-safe.
/// What only some queries need is read on first use, from a `catalog` that sees this revision.
class Snapshot {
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

  /// Of a track in this revision that has the pooled output.
  Point point_of(Row row) const;

  /// Of any fingerprint, rounded as a stored track's is.
  Point point_of(const Pooled& pooled) const;

  /// With a track in this revision.
  float affinity(const Point& query, Row row) const;

  /// The `count` tracks that pass `filter` with the highest affinity to `query`, best first.
  std::vector<Neighbor> nearest(const Point& query, std::size_t count, RowFilter filter) const;

  bool has_passage_index() const { return has_passage_index_; }

  /// Needs the passage index.
  std::vector<PassageHit> nearest_passages(Catalog& catalog, const PassageQueries& queries,
                                           RowFilter filter, Sought sought) const;

  /// For a catalogue that keeps the landmark index. The most votes first.
  std::vector<LandmarkIndex::Hit> search_landmarks(Catalog& catalog,
                                                   std::span<const Landmark> landmarks,
                                                   LandmarkIndex::Search search,
                                                   RowFilter filter) const;

  const CopyGroups& copy_groups(Catalog& catalog) const;

  const ConditionCache& conditions() const { return conditions_; }

 private:
  VectorTable delta() const { return {delta_records_, model().dimensions()}; }
  void read_delta(Catalog& catalog, const Snapshot* previous);

  VectorTable table_for(Row row) const;

  /// The table that holds a track, and its position there.
  std::pair<VectorTable, std::size_t> locate(Row row) const;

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
  Lazy<CopyGroups> copy_groups_;
  ConditionCache conditions_;
};

}  // namespace akin
