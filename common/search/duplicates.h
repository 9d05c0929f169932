#pragma once

#include <vector>

#include "common/catalog/copies.h"
#include "common/search/seed.h"

namespace akin {

/// Searches the indexes for other tracks that are the same recording as `seed`, a track.
std::vector<CopyLink> find_copy_links(View& view, const Seed& seed);

/// The tracks that are the same recording as `seed`, itself included. It does not open the passage
/// index: outside audio, or a track too new to have been linked, is checked against those that
/// sound most like it.
std::vector<Row> copies_of(View& view, const Seed& seed);

struct Copy {
  Track track;
  bool partial = false;  ///< It lacks some of what the longest copy has.
};

/// A group's tracks with the one to keep first: undamaged, then complete, then lossless, then the
/// highest bit rate. Of tracks with one path, only the first is listed.
std::vector<Copy> rank_copies(Catalog& catalog, std::span<const Row> group);

}  // namespace akin
