#include "indexer/ingest/overrides.h"

#include <algorithm>
#include <format>
#include <map>

#include "common/catalog/track_writes.h"

namespace akin {
namespace {

std::string id_of_entry(const std::string& id, int cue_number) {
  return id + '.' + std::to_string(cue_number);
}

/// Whether a track's file is gone, or is given an id too.
bool can_give_up_id(const Track& track, const MetadataTable& table, const Scan& scan) {
  const std::string& path = track.path.native();
  if (track.is_upload && !std::ranges::binary_search(scan.files, path, {}, &FoundFile::path)) {
    return false;
  }
  const std::optional<FoundFile> file = find_file(path);
  if (!file) return true;
  const Overrides* own = table.find(file->identity);
  return own != nullptr && !own->id.empty();
}

/// The ids of cue sheets' entries, each with the line that it comes from.
std::map<std::string, std::size_t> list_entry_ids(const MetadataTable& table, const Scan& scan) {
  std::map<std::string, std::size_t> lines;
  for (const FoundFile& file : scan.files) {
    const Overrides* overrides = file.entries.size() > 1 ? table.find(file.identity) : nullptr;
    if (overrides == nullptr || overrides->id.empty()) continue;
    for (const std::string& id : ids_of_tracks(file, overrides->id))
      lines.emplace(id, overrides->line);
  }
  return lines;
}

}  // namespace

Overrides for_cue_entry(Overrides overrides, int cue_number) {
  if (cue_number == 0) return overrides;
  if (!overrides.id.empty()) overrides.id = id_of_entry(overrides.id, cue_number);
  overrides.values.erase("title");
  overrides.values.erase("lyrics");
  return overrides;
}

std::vector<std::string> ids_of_tracks(const FoundFile& file, const std::string& id) {
  if (file.entries.size() <= 1) return {id};
  std::vector<std::string> ids(file.entries.size());
  for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = id_of_entry(id, i + 1);
  return ids;
}

bool differs_from_stored(Catalog& catalog, FileNumber file, const Overrides& overrides) {
  for (const auto& [cue_number, row] : list_tracks_of(catalog, file)) {
    const Overrides own = for_cue_entry(overrides, cue_number);
    if (!own.id.empty() && find_by_id(catalog, own.id) != row) return true;
    Tags stored = read_metadata_overrides(catalog, row);
    for (const auto& [name, value] : own.values) {
      if (stored[name] != value) return true;
    }
  }
  return false;
}

void store_overrides(Catalog& catalog, FileNumber file, const Overrides& overrides) {
  for (const auto& [cue_number, row] : list_tracks_of(catalog, file)) {
    const Overrides own = for_cue_entry(overrides, cue_number);
    if (!own.id.empty()) set_track_id(catalog, row, own.id);
    override_metadata(catalog, row, own.values);
  }
}

void refuse_taken_ids(Catalog& catalog, const MetadataTable& table,
                      const std::filesystem::path& table_file, const Scan& scan) {
  const auto refusal = [&](std::size_t line, const std::string& problem) {
    return Error(Error::Kind::conflict,
                 std::format("{}, line {}: {}", table_file.string(), line, problem));
  };
  const auto check = [&](const std::string& id, std::size_t line) {
    const std::optional<Row> row = find_by_id(catalog, id);
    if (!row) return;
    const Track holder = read_track(catalog, *row);
    if (!can_give_up_id(holder, table, scan)) throw refusal(line, describe_taken_id(id, holder));
  };

  const ReadTransaction transaction(catalog);
  const std::map<std::string, std::size_t> entry_ids = list_entry_ids(table, scan);
  for (const auto& [id, line] : entry_ids) check(id, line);
  for (const auto& [identity, overrides] : table.by_file) {
    if (const auto entry = entry_ids.find(overrides.id); entry != entry_ids.end()) {
      throw refusal(overrides.line,
                    std::format("the id '{}' is that of a cue entry of the file on line {}",
                                overrides.id, entry->second));
    }
    check(overrides.id, overrides.line);
  }
}

std::string describe_taken_id(const std::string& id, const Track& holder) {
  return "the id '" + id + "' already belongs to " +
         (holder.is_upload ? "a track that was added by a call" : holder.path.string());
}

}  // namespace akin
