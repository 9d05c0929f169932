#pragma once

#include <vector>

#include "common/index/vector_index.h"
#include "common/search/row_filter.h"
#include "common/search/vector_table.h"

// Nearest tracks by sound: candidates from an index of the leading components, scored on all.

namespace akin {

/// The leading components rank roughly, so many more candidates are scored than are wanted.
constexpr std::size_t min_sound_candidates = 512;

struct Neighbor {
  Row row;
  float affinity;
};

VectorIndex build_sound_index(const VectorTable& table);

/// Candidates from `table`, which `index` was built from, in no order: all those that may well be
/// among the `count` nearest to `query` that pass `filter`.
std::vector<Neighbor> search_sound_index(const VectorIndex& index, const VectorTable& table,
                                         const Point& query, std::size_t count,
                                         const RowFilter& filter);

}  // namespace akin
