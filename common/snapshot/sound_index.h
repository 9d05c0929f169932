#pragma once

#include <vector>

#include "common/index/vector_index.h"
#include "common/snapshot/row_filter.h"
#include "common/snapshot/vector_table.h"

// Nearest tracks by sound: candidates from an index of the leading components, scored on all.

namespace akin {

/// `previous` is null, or the index of an earlier table with the same model.
VectorIndex build_sound_index(const VectorTable& table, const VectorIndex* previous);

/// Candidates from `table`, which `index` was built from, in no order: all those that may well be
/// among the `count` nearest to `query` that pass `filter`.
std::vector<Neighbor> search_sound_index(const VectorIndex& index, const VectorTable& table,
                                         const Point& query, std::size_t count,
                                         const RowFilter& filter);

}  // namespace akin
