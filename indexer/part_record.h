#pragma once

#include "indexer/part_file.h"

// What a part file holds, as blocks.

namespace akin {

Bytes encode(const PartRecord& record);

/// Throws `corrupt`.
PartRecord decode_part_record(ByteView bytes);

}  // namespace akin
