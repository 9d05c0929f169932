#pragma once

#include <string>
#include <vector>

#include "common/search/seed.h"

// A group is the tracks of one artist, album or folder.

namespace akin {

/// The tracks of the album that `track` is on.
std::vector<Row> list_album_of(Catalog& catalog, const Track& track);

/// Some of a group's tracks that sound alike.
struct Cluster {
  Point centre;  ///< Its affinity with anything is the mean of those tracks'.
  double share = 0;
};

/// The few ways in which a group's tracks sound, the commonest first. There are none if no track
/// has the pooled output.
std::vector<Cluster> find_clusters(View& view, std::span<const Row> rows);

// Each gives a seed for each cluster, whose weights add up to 1, so that an artist with two styles
// matches both. Each throws `not_found` if there is no such group.

std::vector<Seed> artist_seeds(View& view, const std::string& name);

/// `name` may be "ARTIST - ALBUM". Throws `conflict` if it fits several albums.
std::vector<Seed> album_seeds(View& view, const std::string& name);

/// The tracks that were indexed from under `folder`, which is not opened.
std::vector<Seed> folder_seeds(View& view, const std::filesystem::path& folder);

}  // namespace akin
