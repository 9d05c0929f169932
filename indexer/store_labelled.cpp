#include "indexer/store_labelled.h"

#include "common/catalog/scan_memory.h"
#include "common/catalog/track_writes.h"

namespace akin {
namespace {

std::optional<Row> find_earlier(Catalog& catalog, const Track& track) {
  if (!track.id.empty()) return find_by_id(catalog, track.id);
  if (const std::optional<KnownFile> file = find_known_file(catalog, track.path)) {
    const std::map<int, Row> parts = list_tracks_of(catalog, file->number);
    const bool is_same =
        parts.contains(0) && read_track(catalog, parts.at(0)).audio_hash == track.audio_hash;
    if (is_same) return parts.at(0);
  }
  const std::vector<Row> rows = track.path.empty() ? find_by_audio(catalog, track.audio_hash)
                                                   : find_by_path_label(catalog, track.path);
  return rows.empty() ? std::nullopt : std::optional(rows.front());
}

}  // namespace

StoredTrack store_labelled(Catalog& catalog, const Analysis& analysis,
                           const std::string& path_label, const Given& given) {
  Track track = to_track(analysis);
  track.id = given.id;
  track.path = path_label;
  track.path_is_label = true;
  const std::optional<Row> found = find_earlier(catalog, track);
  if (!found) return {add_track(catalog, track, analysis.fingerprint, given.values), {.added = 1}};

  const Track earlier = read_track(catalog, *found);
  Row row = earlier.row;
  if (earlier.path_is_label && track.path.empty()) track.path = earlier.path;
  if (earlier.audio_hash != track.audio_hash) {
    leave_out(catalog, row);
    row = replace_track(catalog, row, track, analysis.fingerprint);
  } else if (earlier.path_is_label) {
    relabel_track(catalog, row, track.path, track.metadata);
  }
  give_metadata(catalog, row, given.values);
  const bool is_same = row == earlier.row && read_track(catalog, row).metadata == earlier.metadata;
  return {row, is_same ? Tally{.unchanged = 1} : Tally{.updated = 1}};
}

}  // namespace akin
