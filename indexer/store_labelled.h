#pragma once

#include <string>

#include "indexer/store.h"

namespace akin {

struct StoredTrack {
  Row row = 0;
  Tally tally;
};

/// Stores a track whose path is only a label, inside a `WriteTransaction`. It takes the place of
/// the track with its id or, if it has none, with its label or else its audio. A track that was
/// scanned from that path, with the same audio, is left as it is.
StoredTrack store_labelled(Catalog& catalog, const Analysis& analysis,
                           const std::string& path_label, const Given& given);

}  // namespace akin
