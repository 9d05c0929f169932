#pragma once

#include <string>

#include "common/catalog/files.h"
#include "common/catalog/tracks.h"

// Changing tracks, inside a `WriteTransaction`.

namespace akin {

/// Adds `track`, whose metadata are its file's tags and whose path, unless an upload's, has been
/// recorded. Its id must be free, or empty to have one made from its audio. `overrides` are the
/// caller's values.
Row add_track(Catalog& catalog, Track track, const Fingerprint& fingerprint,
              const Tags& overrides = {});

/// Puts `track` in the place of the one at `row`, whose id, overrides and judgements it takes.
Row replace_track(Catalog& catalog, Row row, Track track, const Fingerprint& fingerprint);

/// Adds the outputs that a track lacks, from a `fresh` analysis of the same audio, and keeps all
/// else. Returns its new row, or nothing if `fresh` adds nothing.
std::optional<Row> top_up_track(Catalog& catalog, Row row, Fingerprint fresh);

void remove_track(Catalog& catalog, Row row);

/// Points a track at the entry of a recorded file that has the same audio, and takes its tags.
void relink_track(Catalog& catalog, Row row, FileNumber file, int cue_number, const Tags& tags);

/// The same for a track with no file, whose path is only a name.
void rename_upload(Catalog& catalog, Row row, const std::string& upload_path, const Tags& tags);

/// Gives a track the caller's id. A track that had that id gets one made from its audio.
void set_track_id(Catalog& catalog, Row row, const std::string& id);

/// Sets the caller's values that `values` names, and clears those that it has as empty. Throws
/// `invalid_argument` if that takes the track past `max_metadata_bytes`.
void override_metadata(Catalog& catalog, Row row, const Tags& values);

/// Records every track's filter values and names, once a migration has cleared them.
void add_all_lookups(Catalog& catalog);

}  // namespace akin
