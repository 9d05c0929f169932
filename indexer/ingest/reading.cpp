#include "indexer/ingest/reading.h"

#include <format>
#include <ranges>

#include "common/core/hash.h"
#include "indexer/scan/folder_lyrics.h"

namespace akin {
namespace {

Reading read_file(const FoundFile& file, const Job& job, WorkerPool& workers) {
  if (file.sheet_unknown && file.entries.empty()) {
    throw Error(Error::Kind::unavailable, "a cue sheet beside it cannot be read");
  }
  // The scan may have been hours ago.
  const std::optional<FoundFile> before = find_file(file.path);
  if (!before) throw Error(Error::Kind::unavailable, "the file has gone");
  Reading reading{file};
  reading.file.stamp.size = before->stamp.size;
  reading.file.stamp.modified_ns = before->stamp.modified_ns;
  try {
    reading.found = workers.analyse_file(job);
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::bad_audio) throw;
    reading.skip_reason = error.what();
  }
  const std::optional<FoundFile> after = find_file(file.path);
  if (!after || after->stamp != before->stamp) {
    throw Error(Error::Kind::unavailable, "the file changed while it was being read");
  }
  const std::optional<std::string> lyrics = read_lyrics_beside(file);
  if (!lyrics) reading.file.stamp.tags_hash = 0;  // So that the next run tries again.
  if (lyrics && !lyrics->empty()) reading.found.audio.tags["lyrics"] = *lyrics;
  return reading;
}

CueEntries read_embedded_entries(const FoundFile& file, WorkerPool& workers) {
  try {
    return workers
        .analyse_file({.audio = std::filesystem::path(file.path), .summary_only = Extent::head})
        .audio.embedded_entries;
  } catch (const Error& error) {
    // Reading the whole file will say what is wrong with it.
    if (error.kind() != Error::Kind::bad_audio && error.kind() != Error::Kind::not_found) throw;
    return {};
  }
}

}  // namespace

FileContent Reading::content() const {
  const std::vector<double> cuts = cuts_of(file.entries);
  return {hash_bytes(std::as_bytes(std::span(cuts)), found.audio.hash), found.audio.head_hash};
}

std::vector<SkippedFile> Reading::skipped() const {
  if (!skip_reason.empty()) return {{file.path, skip_reason}};
  std::vector<SkippedFile> entries;
  for (const auto [i, track] : std::views::enumerate(found.tracks)) {
    if (!track)
      entries.push_back({file.path, std::format("cue entry {}: {}", i + 1, track.error())});
  }
  return entries;
}

Reading read_and_analyse(const FoundFile& file, const AnalysisSettings& settings,
                         WorkerPool& workers) {
  FoundFile cut = file;
  if (cut.entries.empty()) cut.entries = read_embedded_entries(file, workers);
  return read_file(cut, {std::filesystem::path(cut.path), settings, cuts_of(cut.entries)}, workers);
}

Reading read_summary_of(const FoundFile& file, Extent extent, WorkerPool& workers) {
  Reading reading =
      read_file(file, {.audio = std::filesystem::path(file.path), .summary_only = extent}, workers);
  if (file.entries.empty()) reading.file.entries = reading.found.audio.embedded_entries;
  return reading;
}

}  // namespace akin
