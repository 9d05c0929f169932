#pragma once

#include <optional>

#include "common/catalog/tracks.h"
#include "common/features/harmony/music.h"
#include "common/features/landmarks/constellation.h"
#include "common/snapshot/searcher.h"
#include "common/snapshot/vector_table.h"

namespace akin {

/// What a query starts from: a track in the catalogue, audio from outside it, or words.
struct Seed {
  Track track;  ///< For outside audio its row is 0, and its metadata are the file's tags.
  // Each is absent if the fingerprint lacks the output that it comes from.
  std::optional<Point> point;
  std::optional<Music> music;
  std::optional<Constellation> constellation;  ///< Only for outside audio.
  double weight = 1;

  // For a query that cannot do without. Each throws `conflict`.
  const Point& required_point() const;
  const Music& required_music() const;
};

Seed track_seed(View& view, Row row);
Seed audio_seed(View& view, const Analysis& analysis);

/// It has only a point. Throws `conflict` unless the catalogue has a network with tags, and
/// `invalid_argument` for words that the network does not know.
Seed text_seed(View& view, std::string_view text);

}  // namespace akin
