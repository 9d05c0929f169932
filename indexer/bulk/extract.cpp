#include "indexer/bulk/extract.h"

#include <algorithm>
#include <mutex>
#include <system_error>

#include "common/core/hash.h"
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

/// Files count as unchanged while their stamps are.
std::uint64_t hash_inputs(const Scan& found, const MetadataTable& table) {
  BlockWriter inputs;
  for (const SkippedFile& problem : found.problems) inputs.add("problem", problem.path);
  for (const FoundFile& file : found.files) {
    inputs.add("path", file.path);
    inputs.add_value("stamp", file.stamp);
    if (const Overrides* overrides = table.find(file.identity)) {
      inputs.add("id", overrides->id);
      for (const auto& [name, value] : overrides->values) inputs.add(name, value);
    }
  }
  return hash_bytes(std::move(inputs).finish());
}

bool is_current(const fs::path& part, const AnalysisSettings& settings, std::uint64_t inputs_hash) {
  try {
    PartReader reader(part);
    reader.verify();
    return reader.settings() == settings && reader.inputs_hash() == inputs_hash;
  } catch (const Error&) {
    return false;
  }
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
                       EarlierPart earlier, WorkerPool& workers, const IngestListener& listener) {
  const Scan found = scan_listed(list.paths);
  const std::uint64_t inputs_hash = hash_inputs(found, list.table);
  if (earlier == EarlierPart::keep_if_current && is_current(part, settings, inputs_hash))
    return {.kept_earlier_part = true};

  if (settings.network) workers.try_network(*settings.network);
  PartWriter writer(part, settings, inputs_hash);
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
