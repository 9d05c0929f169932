#pragma once

#include "common/audio/audio_info.h"
#include "common/decode/tag_blocks.h"

namespace akin {

/// The tags that akin keeps, each from the first block that has it. See docs/indexing.md.
Tags to_tags(const TagBlocks& blocks);

/// Those of a CUESHEET tag. There are none unless it makes sense, and is about one file.
CueEntries cue_entries_in(const TagBlocks& blocks);

}  // namespace akin
