#include "indexer/ingest/file_reader.h"

#include <algorithm>

namespace akin {
namespace {

/// Files that start with silence share a head. Past this many, the whole of a file is hashed.
constexpr std::size_t max_alike_heads = 8;

}  // namespace

FileReader::FileReader(Catalog& catalog, const MetadataTable& table, WorkerPool& workers,
                       BatchWriter& writer, const IngestListener& listener)
    : settings_(catalog.settings()),
      table_(table),
      workers_(workers),
      writer_(writer),
      catalog_(catalog),
      listener_(listener) {}

// The order lets an id follow its audio even when files swap or shift names: first learn which
// audio has left its path, then let it be claimed wherever it turns up, and only then let new audio
// take over the tracks that are still at its path.
void FileReader::read(const RescanPlan& plan) {
  total_ = plan.changed.size() + plan.unknown.size() + plan.to_analyse.size();
  listener_.on_progress(0, total_);
  const bool may_have_moved = has_known_files(catalog_);

  read_each(plan.changed, &FileReader::summarise);
  std::vector<BatchWriter::Unstored> unstored = writer_.flush();

  total_ += unstored.size();
  read_each(plan.unknown,
            may_have_moved ? &FileReader::recognise_or_analyse : &FileReader::analyse);
  total_ -= unstored.size();
  for (auto& [reading, step] : unstored) writer_.add(std::move(reading));
  unstored = writer_.flush();

  total_ += unstored.size();
  RescanPlan::Files known_audio = plan.to_analyse;
  RescanPlan::Files new_audio;
  for (const auto& [reading, step] : unstored) {
    (step == NextStep::analyse_known_audio ? known_audio : new_audio).push_back(&reading.file);
  }
  read_each(known_audio, &FileReader::analyse);
  writer_.flush();
  read_each(new_audio, &FileReader::analyse);
  listener_.on_progress(total_, total_);
}

void FileReader::read_each(const RescanPlan::Files& files, Read how) {
  const auto read_one = [&](std::size_t i) {
    std::optional<Reading> reading;
    try {
      reading = (this->*how)(*files[i]);
    } catch (const Error& error) {
      const std::scoped_lock lock(mutex_);
      ++tally_.skipped;
      unread_sizes_.insert(files[i]->stamp.size);
      listener_.on_skipped(
          {files[i]->path, std::string(error.what()) + " (the next run will try it again)"});
    }
    {
      const std::scoped_lock lock(mutex_);
      if (reading) std::ranges::for_each(reading->skipped(), listener_.on_skipped);
      listener_.on_progress(++done_, total_);
    }
    if (reading) writer_.add(std::move(*reading));
  };
  // The extra thread has the next file ready when a worker comes free.
  parallel_for(files.size(), read_one, workers_.size() + 1);
}

std::optional<Reading> FileReader::summarise(const FoundFile& file) {
  return read_summary_of(file, Extent::whole, workers_);
}

std::optional<Reading> FileReader::analyse(const FoundFile& file) {
  return read_and_analyse(file, settings_, workers_);
}

std::optional<Reading> FileReader::recognise_or_analyse(const FoundFile& file) {
  Reading head = read_summary_of(file, Extent::head, workers_);
  if (!head.skip_reason.empty()) return head;
  std::unique_lock lock(mutex_);
  const std::vector<KnownFile> alike =
      find_by_head(catalog_, head.found.audio.head_hash, max_alike_heads);
  lock.unlock();
  if (alike.size() == max_alike_heads) return summarise(file);

  for (const KnownFile& known : alike) {
    if (has_left(known)) return summarise(file);
    if (!is_same_file(known, file)) continue;
    if (known.stamp != file.stamp || file.named || table_.find(file.identity) != nullptr) {
      return summarise(file);
    }
    lock.lock();
    tally_.unchanged += list_tracks_of(catalog_, known.number).size();
    return std::nullopt;
  }
  return analyse(file);
}

}  // namespace akin
