#pragma once

#include <string>

#include "common/catalog/files.h"
#include "common/catalog/tracks.h"

// Changing tracks, inside a `WriteTransaction`.

namespace akin {

/// Adds `track`, whose metadata are its file's tags and whose path, unless a label, has been
/// recorded. Its id must be free, or empty to have one made from its audio. `given` are the
/// caller's values.
Row add_track(Catalog& catalog, Track track, const Fingerprint& fingerprint,
              const Tags& given = {});

/// Puts `track` in the place of the one at `row`, whose id, given values and judgements it takes.
Row replace_track(Catalog& catalog, Row row, Track track, const Fingerprint& fingerprint);

void remove_track(Catalog& catalog, Row row);

/// Points a track at the part of a recorded file that has the same audio, and takes its tags.
void relink_track(Catalog& catalog, Row row, FileNumber file, int part, const Tags& tags);

/// The same for a track with no file, whose path is only a label.
void relabel_track(Catalog& catalog, Row row, const std::string& path_label, const Tags& tags);

/// Gives a track the caller's id. A track that had that id gets one made from its audio.
void set_track_id(Catalog& catalog, Row row, const std::string& id);

/// Sets the caller's values that `values` names, and clears those that it has as empty.
void give_metadata(Catalog& catalog, Row row, const Tags& values);

}  // namespace akin
