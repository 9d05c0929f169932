#pragma once

#include <filesystem>
#include <span>

#include "indexer/ingest/ingest.h"

namespace akin {

/// The second half of `ingest`: stores part files, and those named *.part in folders, in the
/// catalogue in `folder`, which is made if need be. It does no upkeep, and never looks at the audio
/// files. Storing a part again changes nothing; of two records for one path, the later wins.
///
/// A part that is cut short, or made with other settings than the rest or the catalogue, is refused
/// before anything is written; a damaged one, before any of it is.
Tally merge(const std::filesystem::path& folder, std::span<const std::filesystem::path> parts,
            const IngestListener& listener = {});

}  // namespace akin
