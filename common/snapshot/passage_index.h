#pragma once

#include <map>
#include <mutex>
#include <span>
#include <vector>

#include "common/index/vector_index.h"
#include "common/match/passage_vectors.h"
#include "common/match/vote.h"
#include "common/snapshot/row_filter.h"

// One index of short passages serves versions, plays at another speed, and copies where there are
// no landmarks.

namespace akin {

/// Indexes the stored fingerprints of `rows`, on all cores. `previous` is null, or an earlier index
/// of the same catalogue.
VectorIndex build_passage_index(Catalog& catalog, std::span<const Row> rows,
                                const VectorIndex* previous);

/// Indexes successive deltas, reading each track once however many of them it is in. Thread-safe.
class DeltaPassages {
 public:
  VectorIndex build(Catalog& catalog, std::span<const Row> rows);

 private:
  std::mutex mutex_;
  std::map<Row, IndexedPassages> passages_;
};

/// A copy's vectors are all but the same as the seed's, so they take much less finding.
enum class Sought { versions, copies };

/// The nearest passages to each query in all of `indexes` together. A hit's `track` is a row.
std::vector<PassageHit> search_passages(std::span<const VectorIndex* const> indexes,
                                        const PassageQueries& queries, const RowFilter& filter,
                                        Sought sought);

}  // namespace akin
