#pragma once

#include <string>

#include "indexer/ingest/store.h"

namespace akin {

struct StoredTrack {
  Row row = 0;
  Tally tally;
};

/// Stores a track whose path is only a name, inside a `WriteTransaction`. It takes the place of
/// the track with its id or, if it has none, with its path or else its audio. A track that was
/// scanned from that path, with the same audio, is left as it is.
StoredTrack store_upload(Catalog& catalog, const Analysis& analysis, const std::string& upload_path,
                         const Overrides& overrides);

}  // namespace akin
