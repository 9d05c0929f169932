#pragma once

#include <filesystem>
#include <vector>

#include "common/catalog/learning.h"

namespace akin {

/// Reads a table with the columns `a`, `b` and `similar`. A track is named by its id, or by its
/// path, relative to the table's folder or the current one. Throws `invalid_argument`, with the
/// line, for a value that is not a yes or a no, and `not_found` for a name that is not one track's.
std::vector<Judgement> read_pairs_table(Catalog& catalog, const std::filesystem::path& file);

}  // namespace akin
