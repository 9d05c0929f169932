#include "common/catalog/track_writes.h"

#include <utility>

#include "common/catalog/database.h"
#include "common/catalog/labels.h"
#include "common/catalog/learning.h"
#include "common/core/hash.h"
#include "common/core/text.h"

namespace akin {
namespace {

/// The audio's hash, with a number after it for each further copy.
std::string make_id(Catalog& catalog, std::uint64_t audio_hash) {
  const std::string stem = to_hex(audio_hash);
  std::string id = stem;
  std::size_t copy = std::max<std::size_t>(find_by_audio(catalog, audio_hash).size(), 1);
  while (find_by_id(catalog, id)) id = stem + '-' + std::to_string(++copy);
  return id;
}

void add_lookups(Catalog& catalog, const Track& track) {
  add_labels(catalog, track);
  std::string title = track.value("title");
  if (title.empty()) title = to_utf8(track.path.stem().native());
  catalog.database().run("INSERT INTO words (rowid, text) VALUES (?, ?)", track.row,
                         track.value("artist") + ' ' + title);
}

void update_lookups(Catalog& catalog, Row row) {
  catalog.database().run("DELETE FROM labels WHERE row = ?", row);
  catalog.database().run("DELETE FROM words WHERE rowid = ?", row);
  add_lookups(catalog, read_track(catalog, row));
}

/// Stores values that `track` has none of yet, and lays them over its metadata.
void add_metadata(Catalog& catalog, Track& track, bool given, const Tags& values) {
  for (const auto& [name, value] : values) {
    if (value.empty()) continue;
    catalog.database().run("INSERT INTO metadata VALUES (?, ?, ?, ?)", track.row, name, given,
                           value);
    track.metadata[name] = value;
  }
}

void write_metadata(Catalog& catalog, Row row, bool given, const Tags& values) {
  for (const auto& [name, value] : values) {
    if (value.empty()) {
      catalog.database().run("DELETE FROM metadata WHERE row = ? AND name = ? AND given = ?", row,
                             name, given);
    } else {
      catalog.database().run("INSERT OR REPLACE INTO metadata VALUES (?, ?, ?, ?)", row, name,
                             given, value);
    }
  }
  update_lookups(catalog, row);
}

void replace_tags(Catalog& catalog, Row row, const Tags& tags) {
  catalog.database().run("DELETE FROM metadata WHERE row = ? AND NOT given", row);
  write_metadata(catalog, row, /*given=*/false, tags);
}

}  // namespace

// Each statement writes one row and fires no trigger. Any other kind opens a savepoint, at which
// FTS5 writes out its buffer, and that slows a bulk load by a fifth.
Row add_track(Catalog& catalog, Track track, const Fingerprint& fingerprint, const Tags& given) {
  Database& database = catalog.database();
  database.run(
      "INSERT INTO tracks (id, file, path_label, audio_hash, codec, bit_rate, damaged,"
      " duration_seconds, tempo_bpm, key, part, start_seconds) VALUES"
      " (?, (SELECT file FROM files WHERE path = ? AND replaced = 0 AND NOT ?),"
      " ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      track.id.empty() ? make_id(catalog, track.audio_hash) : track.id, track.path,
      track.path_is_label, track.path_is_label ? track.path.string() : "", track.audio_hash,
      track.codec, track.bit_rate, track.damaged, track.duration_seconds, track.tempo_bpm,
      track.key, track.part, track.start_seconds);
  const Row row = *database.integer("SELECT last_insert_rowid()");
  database.run("UPDATE catalog SET track_count = track_count + 1 WHERE rowid = 1");
  database.run("INSERT INTO pooled_fingerprints VALUES (?, ?)", row, encode(fingerprint.pooled));
  database.run("INSERT INTO harmony_fingerprints VALUES (?, ?)", row, encode(fingerprint.harmony));
  track.row = row;
  add_metadata(catalog, track, /*given=*/false, std::exchange(track.metadata, {}));
  add_metadata(catalog, track, /*given=*/true, given);
  add_lookups(catalog, track);
  return row;
}

Row replace_track(Catalog& catalog, Row row, Track track, const Fingerprint& fingerprint) {
  const Tags given = read_given_metadata(catalog, row);
  const TrackLessons lessons = read_lessons_of(catalog, row);
  track.id = read_track(catalog, row).id;
  remove_track(catalog, row);
  const Row replacement = add_track(catalog, std::move(track), fingerprint, given);
  write_lessons_of(catalog, replacement, lessons);
  return replacement;
}

void remove_track(Catalog& catalog, Row row) {
  catalog.database().run("DELETE FROM tracks WHERE row = ?", row);
}

void relink_track(Catalog& catalog, Row row, FileNumber file, int part, const Tags& tags) {
  catalog.database().run("UPDATE tracks SET file = ?, part = ?, path_label = '' WHERE row = ?",
                         file, part, row);
  replace_tags(catalog, row, tags);
}

void relabel_track(Catalog& catalog, Row row, const std::string& path_label, const Tags& tags) {
  catalog.database().run("UPDATE tracks SET path_label = ? WHERE row = ?", path_label, row);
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

void give_metadata(Catalog& catalog, Row row, const Tags& values) {
  if (!values.empty()) write_metadata(catalog, row, /*given=*/true, values);
}

}  // namespace akin
