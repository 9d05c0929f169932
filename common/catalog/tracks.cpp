#include "common/catalog/tracks.h"

#include "common/catalog/credits.h"
#include "common/catalog/database.h"
#include "common/core/error.h"

namespace akin {
namespace {

Tags to_tags(Query&& rows) {
  Tags tags;
  while (rows.step()) tags[rows.text(0)] = rows.text(1);
  return tags;
}

Tags read_metadata(Database& database, Row row) {
  Tags tags;
  Tags overrides;
  // Of two rows with one name, the later wins.
  for (Query rows = database.query(
           "SELECT name, value, given FROM metadata WHERE row = ? ORDER BY name, given", row);
       rows.step();) {
    (rows.integer(2) > 0 ? overrides : tags)[rows.text(0)] = rows.text(1);
  }
  lay_over(tags, overrides);
  return tags;
}

}  // namespace

std::string Track::value(std::string_view name) const {
  const auto found = metadata.find(name);
  return found == metadata.end() ? "" : found->second;
}

Track to_track(const Analysis& analysis) {
  return {.audio_hash = analysis.audio.hash,
          .codec = analysis.audio.codec,
          .bit_rate = analysis.audio.bit_rate,
          .damaged = analysis.audio.damaged,
          .duration_seconds = analysis.audio.duration_seconds,
          .tempo_bpm = analysis.tempo_bpm,
          .key = analysis.key,
          .metadata = analysis.audio.tags};
}

bool has_row(Catalog& catalog, Row row) {
  return catalog.database().integer("SELECT 1 FROM tracks WHERE row = ?", row).has_value();
}

Track read_track(Catalog& catalog, Row row) {
  Database& database = catalog.database();
  Query track = database.query(
      "SELECT id, coalesce(path, path_label), audio_hash, codec, bit_rate, damaged,"
      " duration_seconds, tempo_bpm, key, path IS NULL, part, start_seconds"
      " FROM tracks LEFT JOIN files USING (file) WHERE row = ?",
      row);
  if (!track.step()) throw Error(Error::Kind::not_found, "the track has been removed");
  return {.row = row,
          .id = track.text(0),
          .path = track.text(1),
          .is_upload = track.integer(9) != 0,
          .cue_number = static_cast<int>(track.integer(10)),
          .start_seconds = track.real(11),
          .audio_hash = static_cast<std::uint64_t>(track.integer(2)),
          .codec = track.text(3),
          .bit_rate = track.integer(4),
          .damaged = track.integer(5) != 0,
          .duration_seconds = track.real(6),
          .tempo_bpm = track.real(7),
          .key = track.text(8),
          .metadata = read_metadata(database, row)};
}

Tags read_metadata_overrides(Catalog& catalog, Row row) {
  return to_tags(catalog.database().query(
      "SELECT name, value FROM metadata WHERE row = ? AND given = 1", row));
}

Tags read_tags(Catalog& catalog, Row row) {
  return to_tags(catalog.database().query(
      "SELECT name, value FROM metadata WHERE row = ? AND given = 0", row));
}

std::size_t count_tracks(Catalog& catalog) {
  return *catalog.database().integer("SELECT track_count FROM catalog");
}

std::vector<Row> list_rows(Catalog& catalog, Row after, std::size_t limit) {
  return catalog.database().integers("SELECT row FROM tracks WHERE row > ? ORDER BY row LIMIT ?",
                                     after, limit);
}

std::optional<Row> find_by_id(Catalog& catalog, const std::string& id) {
  return catalog.database().integer("SELECT row FROM tracks WHERE id = ?", id);
}

std::vector<Row> find_uploads_by_path(Catalog& catalog, const std::string& label) {
  return catalog.database().integers(
      "SELECT row FROM tracks WHERE path_label = ? AND path_label != '' ORDER BY row", label);
}

std::vector<Row> find_by_audio(Catalog& catalog, std::uint64_t audio_hash) {
  return catalog.database().integers("SELECT row FROM tracks WHERE audio_hash = ? ORDER BY row",
                                     audio_hash);
}

}  // namespace akin
