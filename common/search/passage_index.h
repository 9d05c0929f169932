#pragma once

#include <map>
#include <mutex>
#include <span>
#include <vector>

#include "common/index/vector_index.h"
#include "common/match/passage_vectors.h"
#include "common/match/vote.h"
#include "common/search/row_filter.h"

// One index of short passages serves excerpts, whole songs and duplicates alike.

namespace akin {

/// Indexes the stored fingerprints of `rows`, on all cores.
VectorIndex build_passage_index(Catalog& catalog, std::span<const Row> rows);

/// Indexes successive deltas, reading each track once however many of them it is in. Thread-safe.
class DeltaPassages {
 public:
  VectorIndex build(Catalog& catalog, std::span<const Row> rows);

 private:
  std::mutex mutex_;
  std::map<Row, IndexedPassages> passages_;
};

/// The nearest passages to each query in all of `indexes` together. A hit's `track` is a row.
std::vector<PassageHit> search_passages(std::span<const VectorIndex* const> indexes,
                                        const PassageQueries& queries, const RowFilter& filter);

}  // namespace akin
