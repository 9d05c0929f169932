#include "indexer/given.h"

#include <algorithm>
#include <format>
#include <map>

#include "common/catalog/track_writes.h"

namespace akin {
namespace {

std::string id_of_part(const std::string& id, int part) { return id + '.' + std::to_string(part); }

/// Whether a track's file is gone, or is given an id too.
bool can_give_up_id(const Track& track, const MetadataTable& table, const Scan& scan) {
  const std::string& path = track.path.native();
  if (track.path_is_label && !std::ranges::binary_search(scan.files, path, {}, &FoundFile::path)) {
    return false;
  }
  const std::optional<FoundFile> file = find_file(path);
  if (!file) return true;
  const Given* own = table.find(file->identity);
  return own != nullptr && !own->id.empty();
}

/// The ids of cue sheets' entries, each with the line that it comes from.
std::map<std::string, std::size_t> list_entry_ids(const MetadataTable& table, const Scan& scan) {
  std::map<std::string, std::size_t> lines;
  for (const FoundFile& file : scan.files) {
    const Given* given = file.entries.size() > 1 ? table.find(file.identity) : nullptr;
    if (given == nullptr || given->id.empty()) continue;
    for (const std::string& id : ids_of_tracks(file, given->id)) lines.emplace(id, given->line);
  }
  return lines;
}

}  // namespace

Given for_part(Given given, int part) {
  if (part == 0) return given;
  if (!given.id.empty()) given.id = id_of_part(given.id, part);
  given.values.erase("title");
  given.values.erase("lyrics");
  return given;
}

std::vector<std::string> ids_of_tracks(const FoundFile& file, const std::string& id) {
  if (file.entries.size() <= 1) return {id};
  std::vector<std::string> ids(file.entries.size());
  for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = id_of_part(id, i + 1);
  return ids;
}

bool differs_from_stored(Catalog& catalog, FileNumber file, const Given& given) {
  for (const auto& [part, row] : list_tracks_of(catalog, file)) {
    const Given own = for_part(given, part);
    if (!own.id.empty() && find_by_id(catalog, own.id) != row) return true;
    Tags stored = read_given_metadata(catalog, row);
    for (const auto& [name, value] : own.values) {
      if (stored[name] != value) return true;
    }
  }
  return false;
}

void store_given(Catalog& catalog, FileNumber file, const Given& given) {
  for (const auto& [part, row] : list_tracks_of(catalog, file)) {
    const Given own = for_part(given, part);
    if (!own.id.empty()) set_track_id(catalog, row, own.id);
    give_metadata(catalog, row, own.values);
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
  for (const auto& [identity, given] : table.by_file) {
    if (const auto entry = entry_ids.find(given.id); entry != entry_ids.end()) {
      throw refusal(given.line,
                    std::format("the id '{}' is that of a cue entry of the file on line {}",
                                given.id, entry->second));
    }
    check(given.id, given.line);
  }
}

std::string describe_taken_id(const std::string& id, const Track& holder) {
  return "the id '" + id + "' already belongs to " +
         (holder.path_is_label ? "a track that was added by a call" : holder.path.string());
}

}  // namespace akin
