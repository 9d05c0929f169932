#pragma once

#include <string>

#include "common/workers/worker_pool.h"
#include "indexer/scan/scan.h"

// The first half of indexing, which needs no catalogue: finding out what a file holds.

namespace akin {

/// Lasting facts about a file, as it was when it had the stamp in `file`.
struct Reading {
  FoundFile file;
  FileAnalysis found;       ///< It has no tracks if the file was only summarised.
  std::string skip_reason;  ///< Empty unless the file holds no usable audio.

  FileContent content() const;

  /// The file, or those of its cue entries, that gave no track.
  std::vector<SkippedFile> skipped() const;
};

// Each throws if it learns nothing lasting: after a read error, a crash or a timeout, or if the
// file changes meanwhile.

Reading read_and_analyse(const FoundFile& file, const AnalysisSettings& settings,
                         WorkerPool& workers);
Reading read_summary_of(const FoundFile& file, Extent extent, WorkerPool& workers);

}  // namespace akin
