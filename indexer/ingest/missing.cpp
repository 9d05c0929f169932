#include "indexer/ingest/missing.h"

#include <algorithm>

#include "common/catalog/scan_memory.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

/// Keeps a transaction to a fraction of a second.
constexpr std::size_t files_per_commit = 500;

bool has_files_under(const Scan& scan, const fs::path& folder) {
  const std::string prefix = folder / "";
  const auto next = std::ranges::lower_bound(scan.files, prefix, {}, &FoundFile::path);
  const auto excluded = scan.folders_with_excluded_audio.lower_bound(prefix);
  return (next != scan.files.end() && next->path.starts_with(prefix)) ||
         (excluded != scan.folders_with_excluded_audio.end() && excluded->starts_with(prefix));
}

}  // namespace

std::vector<MissingFile> find_missing(Catalog& catalog, std::span<const FileNumber> candidates,
                                      const std::set<std::int64_t>& unread_sizes) {
  const ReadTransaction transaction(catalog);
  std::vector<MissingFile> missing;
  for (const FileNumber number : candidates) {
    std::optional<KnownFile> record = read_known_file(catalog, number);
    if (!record || unread_sizes.contains(record->stamp.size)) continue;
    // Until what replaced it has been stored, that may yet take its tracks over.
    if (is_gone(record->path) || (record->replaced && find_known_file(catalog, record->path))) {
      missing.push_back({std::move(*record), list_tracks_of(catalog, number).size()});
    }
  }
  return missing;
}

std::optional<std::string> find_unmounted_folder(Catalog& catalog, const Scan& scan,
                                                 std::span<const MissingFile> missing) {
  const std::set<std::string> once_mounted = read_mount_points(catalog);
  std::set<fs::path> seen;
  for (const MissingFile& file : missing) {
    if (file.tracks == 0 || file.record.replaced) continue;
    const fs::path own_folder = fs::path(file.record.path).parent_path();
    if (!seen.insert(own_folder).second) continue;
    for (fs::path folder = own_folder;; folder = folder.parent_path()) {
      std::error_code absent;
      const bool is_root = scan.roots.contains(folder);
      if ((once_mounted.contains(folder) && !scan.mount_points.contains(folder)) ||
          (is_root && !has_files_under(scan, folder)) ||
          (folder != own_folder && fs::is_empty(folder, absent))) {
        return folder;
      }
      if (is_root || !folder.has_relative_path()) break;
    }
  }
  return std::nullopt;
}

void forget_missing(Catalog& catalog, std::span<const MissingFile> missing) {
  write_in_batches(catalog, missing.size(), files_per_commit, [&](std::size_t i) {
    const KnownFile& record = missing[i].record;
    // Another run may have found it meanwhile.
    if (read_known_file(catalog, record.number) == record) forget_file(catalog, record.number);
  });
}

void note_missing(Catalog& catalog, std::span<const MissingFile> missing) {
  std::set<FileNumber> noted = list_missing_files(catalog);
  std::vector<std::pair<FileNumber, bool>> changes;
  for (const MissingFile& file : missing) {
    if (noted.erase(file.record.number) == 0) changes.emplace_back(file.record.number, true);
  }
  for (const FileNumber number : noted) {
    const std::optional<KnownFile> record = read_known_file(catalog, number);
    if (record && !record->replaced && find_file(record->path)) changes.emplace_back(number, false);
  }
  write_in_batches(catalog, changes.size(), files_per_commit, [&](std::size_t i) {
    set_missing(catalog, changes[i].first, changes[i].second);
  });
}

}  // namespace akin
