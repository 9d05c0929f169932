#pragma once

#include "indexer/ingest/ingest.h"
#include "indexer/tables/file_list.h"

namespace akin {

enum class EarlierPart {
  replace,
  keep_if_current,  ///< If it is intact, and was made from the same files, values and settings.
};

struct ExtractSummary {
  bool kept_earlier_part = false;
  std::size_t analysed = 0;  ///< Files, as are the rest.
  std::size_t skipped = 0;   ///< They hold no usable audio.
  std::size_t unread = 0;    ///< They were missing, or failed in a way that may pass.
};

/// The first half of `ingest`: analyses what `list` names into the part file `part`. A file that
/// fails is noted in the part and never stops the run, but if none at all can be read, as when a
/// bucket is not mounted, it throws `unavailable` and writes no part.
ExtractSummary extract(const FileList& list, const AnalysisSettings& settings,
                       const std::filesystem::path& part, EarlierPart earlier, WorkerPool& workers,
                       const IngestListener& listener = {});

}  // namespace akin
