#pragma once

#include <optional>

#include "common/catalog/tracks.h"
#include "common/features/harmony/music.h"
#include "common/features/landmarks/constellation.h"
#include "common/snapshot/searcher.h"
#include "common/snapshot/vector_table.h"

namespace akin {

/// What a query starts from: a track in the catalogue, audio from outside it, words, or one cluster
/// of a group's tracks.
struct Seed {
  Track track;  ///< For outside audio its row is 0, and its metadata are the file's tags.
  // Each is absent if the fingerprint lacks the output that it comes from.
  std::optional<Point> point;  ///< In the view's space.
  std::optional<Point> sound;  ///< In that of the whole sound, where its copies are sought.
  std::optional<Music> music;
  std::optional<Constellation> constellation;  ///< Only for outside audio.
  double weight = 1;
  std::size_t origin = 0;  ///< Which of the caller's seeds it comes from.

  // Only for a group's first cluster, which is its largest.
  std::vector<Row>
      members;  ///< All of the group's tracks, from the most typical of this cluster on.

  // For a query that cannot do without. Each throws `conflict`.
  const Point& required_point() const;
  const Music& required_music() const;
};

/// A track's music takes longer to read than a search by sound does.
enum class SeedDepth : std::uint8_t { sound_only, with_music };

Seed track_seed(View& view, Row row, SeedDepth depth = SeedDepth::with_music);
Seed audio_seed(View& view, const Analysis& analysis);

/// It has only a point. Throws `conflict` unless the catalogue has a network with tags, and
/// `invalid_argument` for words that the network does not know.
Seed text_seed(View& view, std::string_view text);

}  // namespace akin
