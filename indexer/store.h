#pragma once

#include <optional>

#include "common/catalog/tracks.h"
#include "indexer/metadata_table.h"
#include "indexer/reading.h"

// The second half of indexing: what a file that has been read means for the catalogue.

namespace akin {

/// Counts of tracks. A file that gives none counts as one skipped.
struct Tally {
  std::size_t added = 0;
  std::size_t updated = 0;  ///< The file's audio or tags, or the caller's values, are new.
  std::size_t moved = 0;
  std::size_t unchanged = 0;
  std::size_t skipped = 0;
  std::size_t left_out = 0;  ///< They were removed, and have not been named since.

  std::size_t usable() const { return added + updated + moved + unchanged; }

  Tally& operator+=(const Tally& other);
};

/// Stores a reading, inside a `WriteTransaction`. Tracks follow their audio from a path that no
/// longer holds it. Failing that, new audio takes the ids and the caller's values of the tracks
/// that were at its path. No track is lost. `given` may be null. For a reading with no identity,
/// which was made on another machine, no file is looked at.
///
/// Returns nothing if the file was only summarised and must be analysed. Whatever was at its path
/// is then known to have left, so other readings can claim it.
std::optional<Tally> store_reading(Catalog& catalog, const Reading& reading, const Given* given);

/// Whether a record's audio may be at another path by now.
bool has_left(const KnownFile& known);

/// Whether `file` is the recorded one, perhaps by another path.
bool is_same_file(const KnownFile& known, const FoundFile& file);

}  // namespace akin
