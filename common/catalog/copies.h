#pragma once

#include <span>
#include <vector>

#include "common/catalog/catalog.h"

// Pairs of tracks that have been found to share a recording.

namespace akin {

struct CopyLink {
  Row shorter = 0;
  Row longer = 0;
  bool partial = false;  ///< They are not whole copies of each other: see `CopyGroups`.
};

std::vector<CopyLink> list_copy_links(Catalog& catalog);

/// Changes whenever those do.
std::int64_t hash_copy_links(Catalog& catalog);

/// Tracks up to this row have been searched for copies.
Row last_linked_row(Catalog& catalog);

/// Records the copies of all tracks up to `last_row`, leaving out tracks that have since gone.
void write_copy_links(Catalog& catalog, std::span<const CopyLink> links, Row last_row);

}  // namespace akin
