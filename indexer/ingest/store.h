#pragma once

#include <optional>

#include "common/catalog/tracks.h"
#include "indexer/ingest/reading.h"
#include "indexer/tables/metadata_table.h"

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

  std::size_t topped_up = 0;  ///< Of those updated: they gained an output that they lacked.

  std::size_t usable() const { return added + updated + moved + unchanged; }

  Tally& operator+=(const Tally& other);
};

// A reading is stored in these three steps, inside one `WriteTransaction`. For a reading with no
// identity, which was made on another machine, no file is looked at.

/// If the path's record is of other audio, notes that it has left, so that other readings can claim
/// its tracks.
void vacate_path(Catalog& catalog, const Reading& reading);

enum class NextStep {
  store,
  // The file was only summarised, and must be analysed first.
  analyse_known_audio,  ///< To bring back a removed track, or to top one up.
  analyse_new_audio,
};

/// Changes nothing. For a file that has been analysed, it is always `store`.
NextStep next_step(Catalog& catalog, const Reading& reading);

/// Tracks follow their audio from a path that no longer holds it. Failing that, new audio takes the
/// ids and the overrides of the tracks that were at its path. No track is lost. `overrides` may be
/// null.
Tally store_reading(Catalog& catalog, const Reading& reading, const Overrides* overrides);

/// Whether a record's audio may be at another path by now.
bool has_left(const KnownFile& known);

/// Whether `file` is the recorded one, perhaps by another path.
bool is_same_file(const KnownFile& known, const FoundFile& file);

}  // namespace akin
