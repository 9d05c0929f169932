#include "common/catalog/track_writes.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include <format>
#include "common/catalog/credits.h"
#include "common/catalog/database.h"
#include "common/catalog/filter_values.h"
#include "common/catalog/fingerprints.h"
#include "common/catalog/learning.h"
#include "common/catalog/names.h"
#include "common/catalog/overrides_limit.h"
#include "common/core/error.h"
#include "common/core/hash.h"
#include "common/fingerprint/pretrained_output.h"

namespace akin {
namespace {

/// Where a metadata value came from, as it is stored. The highest wins.
enum Source { from_network = -1, from_tags = 0, from_caller = 1 };

/// The audio's hash, with a number after it for each further copy.
std::string make_id(Catalog& catalog, std::uint64_t audio_hash) {
  const std::string stem = to_hex(audio_hash);
  std::string id = stem;
  std::size_t copy = std::max<std::size_t>(find_by_audio(catalog, audio_hash).size(), 1);
  while (find_by_id(catalog, id)) id = stem + '-' + std::to_string(++copy);
  return id;
}

void add_lookups(Catalog& catalog, const Track& track) {
  add_filter_values(catalog, track);
  add_names(catalog, track);
}

void update_lookups(Catalog& catalog, Row row) {
  catalog.database().run("DELETE FROM labels WHERE row = ?", row);
  catalog.database().run("DELETE FROM words WHERE rowid = ?", row);
  add_lookups(catalog, read_track(catalog, row));
  catalog.database().run("UPDATE metadata_edits SET edits = edits + 1");
}

/// Stores values that `track` has none of yet, and lays them over its metadata.
void add_metadata(Catalog& catalog, Track& track, Source source, Tags values) {
  std::erase_if(values, [](const auto& pair) { return pair.second.empty(); });
  for (const auto& [name, value] : values) {
    catalog.database().run("INSERT INTO metadata VALUES (?, ?, ?, ?)", track.row, name,
                           std::to_underlying(source), value);
  }
  lay_over(track.metadata, values);
}

void write_metadata(Catalog& catalog, Row row, Source source, const Tags& values) {
  for (const auto& [name, value] : values) {
    if (value.empty()) {
      catalog.database().run("DELETE FROM metadata WHERE row = ? AND name = ? AND given = ?", row,
                             name, std::to_underlying(source));
    } else {
      catalog.database().run("INSERT OR REPLACE INTO metadata VALUES (?, ?, ?, ?)", row, name,
                             std::to_underlying(source), value);
    }
  }
  update_lookups(catalog, row);
}

void replace_tags(Catalog& catalog, Row row, const Tags& tags) {
  catalog.database().run("DELETE FROM metadata WHERE row = ? AND given = 0", row);
  write_metadata(catalog, row, from_tags, tags);
}

}  // namespace

// Each statement writes one row and fires no trigger. Any other kind opens a savepoint, at which
// FTS5 writes out its buffer, and that slows a bulk load by a fifth.
Row add_track(Catalog& catalog, Track track, const Fingerprint& fingerprint,
              const Tags& overrides) {
  Database& database = catalog.database();
  database.run(
      "INSERT INTO tracks (id, file, path_label, audio_hash, codec, bit_rate, damaged,"
      " duration_seconds, tempo_bpm, key, part, start_seconds) VALUES"
      " (?, (SELECT file FROM files WHERE path = ? AND replaced = 0 AND NOT ?),"
      " ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      track.id.empty() ? make_id(catalog, track.audio_hash) : track.id, track.path, track.is_upload,
      track.is_upload ? track.path.string() : "", track.audio_hash, track.codec, track.bit_rate,
      track.damaged, track.duration_seconds, track.tempo_bpm, track.key, track.cue_number,
      track.start_seconds);
  const Row row = *database.integer("SELECT last_insert_rowid()");
  database.run("UPDATE catalog SET track_count = track_count + 1 WHERE rowid = 1");
  write_fingerprint(catalog, row, fingerprint);
  track.row = row;
  const Tags tags = std::exchange(track.metadata, {});
  if (fingerprint.contains(&pretrained_output)) {
    add_metadata(catalog, track, from_network,
                 descriptors_in(fingerprint, catalog.settings().network.value()));
  }
  add_metadata(catalog, track, from_tags, tags);
  add_metadata(catalog, track, from_caller, overrides);
  add_lookups(catalog, track);
  return row;
}

Row replace_track(Catalog& catalog, Row row, Track track, const Fingerprint& fingerprint) {
  const Tags overrides = read_metadata_overrides(catalog, row);
  const TrackJudgements judgements = read_judgements_of(catalog, row);
  track.id = read_track(catalog, row).id;
  remove_track(catalog, row);
  const Row replacement = add_track(catalog, std::move(track), fingerprint, overrides);
  write_judgements_of(catalog, replacement, judgements);
  return replacement;
}

std::optional<Row> top_up_track(Catalog& catalog, Row row, Fingerprint fresh) {
  const auto is_stored = [&](const Output* output) { return has_output(catalog, row, *output); };
  if (std::ranges::all_of(fresh | std::views::keys, is_stored)) return std::nullopt;
  Fingerprint fingerprint = read_fingerprint(catalog, row);
  fingerprint.merge(fresh);
  Track track = read_track(catalog, row);
  track.metadata = read_tags(catalog, row);
  // By its path alone, it would not find a record that has been replaced.
  const auto file =
      catalog.database().integer("SELECT file FROM tracks WHERE row = ? AND file NOTNULL", row);
  const Row fuller = replace_track(catalog, row, std::move(track), fingerprint);
  if (file) catalog.database().run("UPDATE tracks SET file = ? WHERE row = ?", *file, fuller);
  return fuller;
}

void remove_track(Catalog& catalog, Row row) {
  catalog.database().run("DELETE FROM tracks WHERE row = ?", row);
}

void relink_track(Catalog& catalog, Row row, FileNumber file, int cue_number, const Tags& tags) {
  catalog.database().run("UPDATE tracks SET file = ?, part = ?, path_label = '' WHERE row = ?",
                         file, cue_number, row);
  replace_tags(catalog, row, tags);
}

void rename_upload(Catalog& catalog, Row row, const std::string& upload_path, const Tags& tags) {
  catalog.database().run("UPDATE tracks SET path_label = ? WHERE row = ?", upload_path, row);
  replace_tags(catalog, row, tags);
}

void set_track_id(Catalog& catalog, Row row, const std::string& id) {
  const auto rename = [&](Row renamed, const std::string& new_id) {
    catalog.database().run("UPDATE tracks SET id = ? WHERE row = ?", new_id, renamed);
  };
  const std::optional<Row> holder = find_by_id(catalog, id);
  if (holder == row) return;
  if (holder) rename(*holder, make_id(catalog, read_track(catalog, *holder).audio_hash));
  rename(row, id);
}

void override_metadata(Catalog& catalog, Row row, const Tags& values) {
  if (values.empty()) return;
  const std::size_t bytes_before = size_in_bytes(read_metadata_overrides(catalog, row));
  write_metadata(catalog, row, from_caller, values);
  const Tags all = read_metadata_overrides(catalog, row);
  if (const auto excess = find_excess("", all); excess && size_in_bytes(all) > bytes_before) {
    throw Error(Error::Kind::invalid_argument,
                std::format("with what track '{:.200}' was given before, {}",
                            read_track(catalog, row).id, *excess));
  }
}

void add_all_lookups(Catalog& catalog) {
  for (const Row row : list_rows(catalog)) add_lookups(catalog, read_track(catalog, row));
}

}  // namespace akin
