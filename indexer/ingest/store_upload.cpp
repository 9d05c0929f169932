#include "indexer/ingest/store_upload.h"

#include "common/catalog/scan_memory.h"
#include "common/catalog/track_writes.h"

namespace akin {
namespace {

std::optional<Row> find_earlier(Catalog& catalog, const Track& track) {
  if (!track.id.empty()) return find_by_id(catalog, track.id);
  for (const Row row : find_by_audio(catalog, track.audio_hash)) {
    if (track.path.empty() || read_track(catalog, row).path == track.path) return row;
  }
  return std::nullopt;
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
    displace(catalog, row);
    row = replace_track(catalog, row, track, analysis.fingerprint);
    override_metadata(catalog, row, overrides.values);
    return {row, {.updated = 1}, earlier};
  }

  if (earlier.is_upload) rename_upload(catalog, row, track.path, track.metadata);
  override_metadata(catalog, row, overrides.values);
  if (const auto fuller = top_up_track(catalog, row, analysis.fingerprint)) {
    return {*fuller, {.updated = 1, .topped_up = 1}};
  }
  const Track now = read_track(catalog, row);
  const bool is_same = now.metadata == earlier.metadata && now.path == earlier.path;
  return {row, is_same ? Tally{.unchanged = 1} : Tally{.updated = 1}};
}

}  // namespace akin
