#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/catalog/tracks.h"

// Whom a track is by and which album it is on, from its metadata.

namespace akin {

/// Puts `values` in place of those in `tags`. A new artist displaces the old one's list and id too.
void lay_over(Tags& tags, const Tags& values);

/// Each artist that a track is by, as written, the main one first. "Ann feat. Bo" is by Ann and by
/// Bo, and "Ann & Bo" is one name, unless the track's list of artists or its album artist says
/// more.
std::vector<std::string> artists_of(const Track& track);

/// The first of those, or empty.
std::string main_artist_of(const Track& track);

/// An album's name without any ending such as "(Disc 2)".
std::string_view without_disc(std::string_view album);

/// Its album artist, or else "Various Artists" on a compilation, or else its main artist.
std::string album_artist_of(const Track& track);

/// What tells a track's album from others.
class AlbumIdentity {
 public:
  explicit AlbumIdentity(const Track& track);

  /// Albums of one name are one if they have one MusicBrainz id or one album artist. Where tags say
  /// neither, they must share their main artist or their folder, for which disc folders count as
  /// one. A track with no album shares it with none.
  bool is_same_as(const AlbumIdentity& other) const;

 private:
  std::string name_;
  std::string musicbrainz_id_;
  std::string artist_;
  bool has_album_artist_;
  std::filesystem::path folder_;
};

}  // namespace akin
