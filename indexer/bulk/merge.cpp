#include "indexer/bulk/merge.h"

#include <algorithm>
#include <chrono>
#include <format>

#include "common/catalog/network_record.h"
#include "common/catalog/overrides_limit.h"
#include "indexer/bulk/part_file.h"
#include "indexer/ingest/overrides.h"
#include "indexer/ingest/settings.h"
#include "indexer/ingest/store_upload.h"

namespace akin {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

/// How long another writer may have to wait. Each commit rewrites index pages all over the file, so
/// fewer are cheaper.
constexpr std::chrono::seconds commit_interval(2);

std::vector<fs::path> list_parts(std::span<const fs::path> paths) {
  std::vector<fs::path> parts;
  for (const fs::path& path : paths) {
    if (!fs::is_directory(path)) {
      parts.push_back(path);
      continue;
    }
    const auto first = std::ssize(parts);
    for (const fs::path& file : fs::directory_iterator(path)) {
      if (file.extension() == ".part") parts.push_back(file);
    }
    if (std::ssize(parts) == first) {
      throw Error(Error::Kind::not_found, path.string() + " holds no file named *.part");
    }
    std::sort(parts.begin() + first, parts.end());
  }
  return parts;
}

void require_alike(const std::string& name, const AnalysisSettings& settings,
                   const std::string& other_name, const AnalysisSettings& other) {
  if (settings == other) return;
  throw Error(Error::Kind::conflict,
              std::format("{} was made with {}, but {} with {}: extract with the same "
                          "--fingerprint, --excerpt and --pretrained",
                          name, describe(settings), other_name, describe(other)));
}

class Merger {
 public:
  Merger(Catalog& catalog, std::size_t total, const IngestListener& listener)
      : catalog_(catalog), total_(total), listener_(listener) {}

  void add(PartReader& part) {
    part.verify();
    std::optional<WriteTransaction> transaction;
    Clock::time_point due;
    const auto commit = [&] {
      if (transaction) transaction->commit();
      transaction.reset();
    };
    for (const PartRecord& record : part.records()) {
      if (!transaction) {
        transaction.emplace(catalog_);
        due = Clock::now() + commit_interval;
      }
      std::visit([&](const auto& held) { store(held); }, record);
      listener_.on_progress(++done_, total_);
      if (Clock::now() > due) commit();
    }
    commit();
  }

  const Tally& tally() const { return tally_; }

 private:
  void store(const SkippedFile& file) {
    ++tally_.skipped;
    listener_.on_skipped(file);
  }

  void store(const UploadedTrack& track) {
    if (!is_within_limits(track.upload_path, track.overrides)) return;
    tally_ += store_upload(catalog_, track.analysis, track.upload_path, track.overrides).tally;
  }

  void store(const ExtractedFile& extracted) {
    const auto& [reading, overrides] = extracted;
    std::ranges::for_each(reading.skipped(), listener_.on_skipped);
    if (!is_within_limits(reading.file.path, overrides)) return;
    if (reading.skip_reason.empty() && !claim_id(reading, overrides.id)) return;
    vacate_path(catalog_, reading);
    tally_ += store_reading(catalog_, reading, &overrides);
  }

  /// Skips the file otherwise.
  bool is_within_limits(const std::string& path, const Overrides& overrides) {
    const std::optional<std::string> excess = find_excess(overrides.id, overrides.values);
    if (excess) store(SkippedFile{path, *excess});
    return !excess;
  }

  /// The files cannot be seen from here, so only an id shows that one has moved. Returns false,
  /// having skipped the file, if the id is another recording's.
  bool claim_id(const Reading& reading, const std::string& id) {
    if (id.empty()) return true;
    std::optional<Row> row = find_by_id(catalog_, id);
    for (const std::string& own : ids_of_tracks(reading.file, id)) {
      if (!row && own != id) row = find_by_id(catalog_, own);
    }
    if (!row) return true;
    const Track holder = read_track(catalog_, *row);
    if (holder.path == reading.file.path) return true;
    if (!holder.is_upload) {
      const std::optional<KnownFile> file = find_known_file(catalog_, holder.path);
      if (file && file->content_hash == reading.content().hash) {
        mark_replaced(catalog_, file->number);
        return true;
      }
    }
    store(SkippedFile{reading.file.path, describe_taken_id(id, holder)});
    return false;
  }

  Catalog& catalog_;
  const std::size_t total_;
  const IngestListener& listener_;
  std::size_t done_ = 0;
  Tally tally_;
};

}  // namespace

Tally merge(const fs::path& folder, std::span<const fs::path> parts,
            const IngestListener& listener) {
  const std::vector<fs::path> files = list_parts(parts);
  const AnalysisSettings settings = PartReader(files.at(0)).settings();
  std::size_t total = 0;
  for (const fs::path& file : files) {
    const PartReader part(file);
    require_alike(file, part.settings(), files[0], settings);
    total += part.size();
  }
  const Bytes weights = settings.network ? PartReader(files[0]).read_weights() : Bytes();
  Catalog catalog = Catalog::open_or_create(folder, settings);
  catalog.require_writable();
  AnalysisSettings wanted = catalog.settings();
  if (!wanted.network) wanted.network = settings.network;
  require_alike(files[0], settings, "the catalogue in " + catalog.folder().string(), wanted);
  if (settings.network) adopt_network(catalog, *settings.network, weights);

  catalog.enlarge_cache();
  Merger merger(catalog, total, listener);
  for (const fs::path& file : files) {
    PartReader part(file);
    merger.add(part);
  }
  return merger.tally();
}

}  // namespace akin
