#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/catalog/tracks.h"

// Finding tracks by name, as `words_of_name` reads names. A file's name stands in for a missing
// title. Lists of rows are in rising order.

namespace akin {

/// Records the artist and title of a track that is not yet known by them.
void add_names(Catalog& catalog, const Track& track);

/// Tracks whose artist and title have a word that starts with each of `words`.
std::vector<Row> find_by_words(Catalog& catalog, std::string_view words, Row after,
                               std::size_t limit);

/// Tracks whose artist and title, in either order, are all of `words`; failing those, tracks whose
/// title is.
std::vector<Row> find_by_whole_name(Catalog& catalog, std::string_view words);

/// What a player knows of a song. Any of it may be empty.
struct TrackLookup {
  std::string musicbrainz_id;
  std::string isrc;
  std::string title;
  std::string artist;
  std::string album;
  double duration_seconds = 0;
};

/// The track with that MusicBrainz id, or else that ISRC, or else that title and artist. Of
/// several, one on that album, and then the nearest in length.
std::optional<Row> look_up(Catalog& catalog, const TrackLookup& lookup);

}  // namespace akin
