#include "indexer/store.h"

#include <algorithm>

#include "common/catalog/track_writes.h"

namespace akin {
namespace {

struct Stored {
  Row row;
  Change change;
};

Stored store_track(Catalog& catalog, const FoundFile& file, const Analysis& analysis) {
  Track track = to_track(analysis);
  track.path = file.path;
  if (const std::optional<Row> row = find_by_path(catalog, file.path)) {
    const Track old = read_track(catalog, *row);
    if (old.audio_hash != track.audio_hash) {
      return {replace_track(catalog, *row, track, analysis.fingerprint), Change::updated};
    }
    relink_track(catalog, *row, file.path, track.metadata);
    return {*row, Change::updated};
  }
  for (const Row row : find_by_audio(catalog, track.audio_hash)) {
    const Track old = read_track(catalog, row);
    if (old.path_is_label) continue;
    const std::filesystem::path& old_path = old.path;
    const std::optional<FoundFile> old_file = find_file(old_path);
    if (!old_file) {
      relink_track(catalog, row, file.path, track.metadata);
      forget_file(catalog, old_path);
      return {row, Change::moved};
    }
    if (old_file->identity == file.identity) {
      forget_file(catalog, file.path);
      return {row, Change::none};
    }
  }
  return {add_track(catalog, track, analysis.fingerprint), Change::added};
}

}  // namespace

Change store_file(Catalog& catalog, const FoundFile& file, const Analysis& analysis,
                  const Given* given) {
  record_file(catalog, file.path, file.stamp, "");
  const auto [row, change] = store_track(catalog, file, analysis);
  if (given != nullptr) store_given(catalog, row, *given);
  return change;
}

bool differs_from_stored(Catalog& catalog, Row row, const Given& given) {
  if (!given.id.empty() && find_by_id(catalog, given.id) != row) return true;
  Tags stored = read_given_metadata(catalog, row);
  return std::ranges::any_of(
      given.values, [&](const auto& entry) { return stored[entry.first] != entry.second; });
}

void store_given(Catalog& catalog, Row row, const Given& given) {
  if (!given.id.empty()) set_track_id(catalog, row, given.id);
  give_metadata(catalog, row, given.values);
}

}  // namespace akin
