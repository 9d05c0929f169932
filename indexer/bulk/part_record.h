#pragma once

#include "indexer/bulk/part_file.h"

// What a part file holds, as blocks.

namespace akin {

Bytes encode(const PartRecord& record);

/// Throws `corrupt` unless it is a record, with fingerprints that fit `settings`.
PartRecord decode_part_record(ByteView bytes, const AnalysisSettings& settings);

}  // namespace akin
