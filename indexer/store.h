#pragma once

#include "common/catalog/catalog.h"
#include "indexer/metadata_table.h"
#include "indexer/scan.h"

// What a file that has been read means for the catalogue. Calls need a `WriteTransaction`.

namespace akin {

enum class Change {
  none,
  added,
  updated,  ///< The file's audio or tags, or the caller's values, are new.
  moved,
};

/// Stores a file's analysis. A track that was at this path, or that had this audio in a file that
/// is gone, passes on its id and the caller's values. `given` may be null.
Change store_file(Catalog& catalog, const FoundFile& file, const Analysis& analysis,
                  const Given* given);

/// Whether `store_given` would change anything. Needs no transaction.
bool differs_from_stored(Catalog& catalog, Row row, const Given& given);

void store_given(Catalog& catalog, Row row, const Given& given);

}  // namespace akin
