#pragma once

#include <span>
#include <vector>

#include "common/catalog/tracks.h"
#include "common/snapshot/copy_groups.h"

namespace akin {

/// A member of a group of duplicates. With neither mark, it can be deleted with nothing lost.
struct Duplicate {
  Track track;
  bool partial = false;  ///< It lacks some of what the longest has.
  bool extra = false;    ///< It has audio that the first lacks.
};

/// The track to keep is first: undamaged, then complete, then with all the treble, then lossless,
/// then the highest bit rate. Any two members share audio.
using DuplicateGroup = std::vector<Duplicate>;

/// Sorts one of the `families` of `groups` into groups of two or more, comparing each member with
/// the longest of its group. Of tracks with one path, only the first is listed. A track is in
/// several groups if it holds excerpts that share nothing.
std::vector<DuplicateGroup> group_duplicates(Catalog& catalog, const CopyGroups& groups,
                                             std::span<const Row> family);

}  // namespace akin
