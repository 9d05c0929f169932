#pragma once

#include <vector>

#include "indexer/ingest/store.h"

namespace akin {

/// What a scan calls for, judged from stamps alone. It points into the scan and the table.
struct RescanPlan {
  using Files = std::vector<const FoundFile*>;

  Files changed;     ///< At a known path, and named or with a new stamp.
  Files unknown;     ///< At a new path: new, or moved there.
  Files to_analyse;  ///< Unchanged, but to be retried, topped up or brought back.
  std::vector<std::pair<FileNumber, const Overrides*>> to_override;
  std::vector<FileNumber> perhaps_missing;  ///< Of the records under the roots.
  std::vector<SkippedFile> displaced;       ///< Left out, since an upload has taken their id.
  Tally settled;                            ///< Of the files that need no reading.
};

/// With `retry`, files that were skipped or damaged are analysed again.
RescanPlan plan_rescan(Catalog& catalog, const Scan& scan, const MetadataTable& table, bool retry);

}  // namespace akin
