#include "indexer/bulk/extract.h"

#include <algorithm>
#include <mutex>
#include <system_error>

#include "indexer/bulk/part_file.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

/// As `scan`, but a path that leads nowhere is one more problem.
Scan scan_listed(std::span<const fs::path> paths) {
  std::vector<fs::path> present;
  std::vector<SkippedFile> absent;
  for (const fs::path& path : paths) {
    std::error_code failure;
    if (fs::exists(fs::status(path, failure))) {
      present.push_back(path);
    } else {
      absent.push_back({fs::absolute(path), failure.message()});
    }
  }
  Scan found = scan(present, {});
  found.problems.append_range(absent);
  return found;
}

PartRecord extract_file(const FoundFile& file, const Overrides* overrides,
                        const AnalysisSettings& settings, WorkerPool& workers) {
  try {
    return ExtractedFile{read_and_analyse(file, settings, workers),
                         overrides ? *overrides : Overrides{}};
  } catch (const Error& error) {
    return SkippedFile{file.path, error.what()};
  }
}

}  // namespace

ExtractSummary extract(const FileList& list, const AnalysisSettings& settings, const fs::path& part,
                       WorkerPool& workers, const IngestListener& listener) {
  PartWriter writer(part, settings);
  ExtractSummary summary;
  const auto keep = [&](const PartRecord& record) {
    writer.add(record);
    if (const auto* extracted = std::get_if<ExtractedFile>(&record)) {
      ++(extracted->reading.skip_reason.empty() ? summary.analysed : summary.skipped);
      std::ranges::for_each(extracted->reading.skipped(), listener.on_skipped);
    } else {
      ++summary.unread;
      listener.on_skipped(std::get<SkippedFile>(record));
    }
  };

  const Scan found = scan_listed(list.paths);
  std::ranges::for_each(found.problems, keep);
  std::mutex mutex;
  std::size_t done = 0;
  const auto extract_one = [&](std::size_t i) {
    const FoundFile& file = found.files[i];
    const PartRecord record = extract_file(file, list.table.find(file.identity), settings, workers);
    const std::scoped_lock lock(mutex);
    keep(record);
    listener.on_progress(++done, found.files.size());
  };
  // The extra thread has the next file ready when a worker comes free.
  parallel_for(found.files.size(), extract_one, workers.size() + 1);

  if (summary.unread > 0 && summary.analysed + summary.skipped == 0) {
    throw Error(Error::Kind::unavailable,
                "could read none of the files: paths are relative to the list's own folder");
  }
  writer.finish();
  return summary;
}

}  // namespace akin
