#pragma once

#include <string>

#include "indexer/store.h"

namespace akin {

struct StoredTrack {
  Row row = 0;
  Tally tally;
};

/// Stores a track whose path is only a label, inside a `WriteTransaction`. It takes the place of
/// the track with its id or, if it has none, with its path or else its audio.
StoredTrack store_labelled(Catalog& catalog, const Analysis& analysis,
                           const std::string& path_label, const Given& given);

}  // namespace akin
