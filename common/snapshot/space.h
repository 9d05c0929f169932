#pragma once

#include <span>
#include <vector>

#include "common/snapshot/vector_table.h"

namespace akin {

/// The tracks of one revision of a catalogue as points: by their whole sound, or by one facet of
/// it. Those that the base has are in one table, and those added since in another. Thread-safe.
class Space {
 public:
  virtual ~Space() = default;

  /// Of a track that has the pooled output.
  Point point_of(Row row) const;

  /// Of any fingerprint, rounded as a stored track's is.
  Point point_of(const Pooled& pooled) const;

  float affinity(const Point& query, Row row) const;

  /// The `count` tracks that pass `filter` with the highest affinity to `query`, best first.
  std::vector<Neighbor> nearest(const Point& query, std::size_t count, RowFilter filter) const;

  /// An affinity on the scale that users see: 0 to 1.
  virtual float score(float affinity) const = 0;

 protected:
  virtual Embeddings embed(const Pooled& pooled) const = 0;
  virtual VectorTable base_table() const = 0;
  virtual VectorTable delta_table() const = 0;
  /// Tracks that are gone, but may be in the base's table.
  virtual std::span<const Row> removed() const = 0;

  /// As `VectorTable::candidates`.
  virtual std::vector<Neighbor> search_base(const Point& query, std::size_t count,
                                            const RowFilter& filter) const {
    return base_table().candidates(query, count, filter);
  }

 private:
  /// The table that holds a track, and its position there.
  std::pair<VectorTable, std::size_t> locate(Row row) const;
};

float affinity(const Point& a, const Point& b);

/// The point that lies `share` of the way from one to the other.
Point blend(const Point& from, const Point& to, float share);

}  // namespace akin
