#pragma once

#include "client/output/progress_bar.h"
#include "indexer/ingest/ingest.h"

// What `index`, `extract` and `merge` say on standard error.

namespace akin {

/// Draws progress on `bar`, which must outlive it, and logs each skipped file.
IngestListener report_to(ProgressBar& bar);

void report_tally(const Tally& tally, bool as_json);

}  // namespace akin
