#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/catalog/files.h"
#include "indexer/worker_pool.h"

namespace akin {

struct IngestOptions {
  std::vector<std::filesystem::path> paths;
  std::optional<std::filesystem::path> metadata_file;

  // These must agree with an existing catalogue's. Unset takes its own, or the default.
  std::optional<FingerprintKind> kind;
  std::optional<Excerpt> excerpt;

  std::optional<bool> auto_refit;  ///< Remembered. Unset leaves it as it is.
};

/// Calls come one at a time, from any thread.
struct IngestListener {
  std::function<void(std::size_t done, std::size_t total)> on_progress = [](auto, auto) {};
  std::function<void(const SkippedFile&)> on_skipped = [](const auto&) {};
};

struct IngestSummary {
  std::size_t added = 0;
  std::size_t updated = 0;
  std::size_t moved = 0;
  std::size_t unchanged = 0;
  std::size_t skipped = 0;
  std::size_t rows_without_file = 0;               ///< Of the metadata table.
  std::map<std::string, std::size_t> passed_over;  ///< By extension.

  std::size_t usable() const { return added + updated + moved + unchanged; }
};

/// Brings the catalogue in `folder`, which is made if need be, up to date with the audio files in
/// `options.paths`. It commits about once a second. A file that fails never stops the run, and an
/// error in the options or the table is thrown before anything is written.
IngestSummary ingest(const std::filesystem::path& folder, const IngestOptions& options,
                     WorkerPool& workers, const IngestListener& listener = {});

}  // namespace akin
