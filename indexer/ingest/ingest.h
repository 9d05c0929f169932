#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "common/catalog/files.h"
#include "common/workers/worker_pool.h"
#include "indexer/ingest/store.h"

namespace akin {

struct IngestOptions {
  std::vector<std::filesystem::path> paths;
  std::optional<std::filesystem::path> metadata_file;

  // These must agree with an existing catalogue's. Unset takes its own, or the default.
  std::optional<FingerprintKind> kind;
  std::optional<Excerpt> excerpt;
  std::optional<PretrainedNetwork> network;  ///< A catalogue that has none takes it.

  std::optional<bool> auto_refit;    ///< Remembered. Unset leaves it as it is.
  IndexChoices indexes;              ///< Likewise.
  std::vector<std::string> exclude;  ///< Globs to remember, and to pass over from now on.
  std::vector<std::string> include;  ///< Remembered globs to forget.

  bool retry = false;  ///< Analyse skipped and damaged files again.
  bool prune = false;  ///< Delete the missing tracks under `paths`.
};

/// Calls come one at a time, from any thread.
struct IngestListener {
  std::function<void(std::size_t done, std::size_t total)> on_progress = [](auto, auto) {};
  std::function<void(const SkippedFile&)> on_skipped = [](const auto&) {};
};

struct IngestSummary : Tally {
  std::size_t missing = 0;  ///< Tracks under the paths whose audio has gone, and that are kept.
  std::size_t pruned = 0;
  std::optional<std::string> unmounted_folder;     ///< If there is one, nothing is pruned.
  std::vector<std::size_t> lines_without_file;     ///< Of the metadata table.
  std::map<std::string, std::size_t> passed_over;  ///< By extension.
  std::set<std::string> exclusions;                ///< The globs in force, if any matched audio.
};

/// Brings the catalogue in `folder`, which is made if need be, up to date with the audio files in
/// `options.paths`. It commits about once a second. A file that fails never stops the run, and an
/// error in the options or the table is thrown before anything is written.
IngestSummary ingest(const std::filesystem::path& folder, const IngestOptions& options,
                     WorkerPool& workers, const IngestListener& listener = {});

/// The same for a scan that has been made already.
IngestSummary ingest(const std::filesystem::path& folder, const IngestOptions& options,
                     const Scan& found, WorkerPool& workers, const IngestListener& listener = {});

}  // namespace akin
