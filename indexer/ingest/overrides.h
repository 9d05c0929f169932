#pragma once

#include <string>
#include <vector>

#include "common/catalog/tracks.h"
#include "indexer/tables/metadata_table.h"

// Applying the ids and values that a caller gives for files to the tracks of those files.

namespace akin {

/// The entries of a file keep their own titles and lyrics, and take ids such as `ID.3`.
Overrides for_cue_entry(Overrides overrides, int cue_number);

/// The ids that the tracks of `file` take if the file is given `id`, which is not empty.
std::vector<std::string> ids_of_tracks(const FoundFile& file, const std::string& id);

/// Whether `store_overrides` would change anything.
bool differs_from_stored(Catalog& catalog, FileNumber file, const Overrides& overrides);

/// Needs a `WriteTransaction`.
void store_overrides(Catalog& catalog, FileNumber file, const Overrides& overrides);

/// Throws `conflict`, with the line of `table_file`, if `table` would take an id from a track that
/// is still there and is given no other.
void refuse_taken_ids(Catalog& catalog, const MetadataTable& table,
                      const std::filesystem::path& table_file, const Scan& scan);

/// Says that `holder` has the id.
std::string describe_taken_id(const std::string& id, const Track& holder);

}  // namespace akin
