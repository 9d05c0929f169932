#pragma once

#include <string>

#include <optional>
#include "common/catalog/tracks.h"
#include "indexer/ingest/store.h"

namespace akin {

struct StoredTrack {
  Row row = 0;
  Tally tally;
  std::optional<Track> replaced;  ///< The track that had its id and other audio.
};

/// Stores a track whose path is only a name, inside a `WriteTransaction`. It takes the place of the
/// track with its id. If it has no id it replaces nothing, but a track that has the same audio, and
/// any path that it gives, is taken to be this one.
StoredTrack store_upload(Catalog& catalog, const Analysis& analysis, const std::string& upload_path,
                         const Overrides& overrides);

}  // namespace akin
