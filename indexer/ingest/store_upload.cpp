#include "indexer/ingest/store_upload.h"

#include "common/catalog/scan_memory.h"
#include "common/catalog/track_writes.h"

namespace akin {
namespace {

std::optional<Row> find_earlier(Catalog& catalog, const Track& track) {
  if (!track.id.empty()) return find_by_id(catalog, track.id);
  if (const std::optional<KnownFile> file = find_known_file(catalog, track.path)) {
    const std::map<int, Row> entries = list_tracks_of(catalog, file->number);
    const bool is_same =
        entries.contains(0) && read_track(catalog, entries.at(0)).audio_hash == track.audio_hash;
    if (is_same) return entries.at(0);
  }
  const std::vector<Row> rows = track.path.empty() ? find_by_audio(catalog, track.audio_hash)
                                                   : find_uploads_by_path(catalog, track.path);
  return rows.empty() ? std::nullopt : std::optional(rows.front());
}

}  // namespace

StoredTrack store_upload(Catalog& catalog, const Analysis& analysis, const std::string& upload_path,
                         const Overrides& overrides) {
  Track track = to_track(analysis);
  track.id = overrides.id;
  track.path = upload_path;
  track.is_upload = true;
  const std::optional<Row> found = find_earlier(catalog, track);
  if (!found)
    return {add_track(catalog, track, analysis.fingerprint, overrides.values), {.added = 1}};

  const Track earlier = read_track(catalog, *found);
  Row row = earlier.row;
  if (earlier.is_upload && track.path.empty()) track.path = earlier.path;
  if (earlier.audio_hash != track.audio_hash) {
    leave_out(catalog, row);
    row = replace_track(catalog, row, track, analysis.fingerprint);
  } else if (earlier.is_upload) {
    rename_upload(catalog, row, track.path, track.metadata);
  }
  override_metadata(catalog, row, overrides.values);
  if (const auto fuller = top_up_track(catalog, row, analysis.fingerprint)) {
    return {*fuller, {.updated = 1, .topped_up = 1}};
  }
  const bool is_same = row == earlier.row && read_track(catalog, row).metadata == earlier.metadata;
  return {row, is_same ? Tally{.unchanged = 1} : Tally{.updated = 1}};
}

}  // namespace akin
