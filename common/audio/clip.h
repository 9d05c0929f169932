#pragma once

#include "common/audio/decoder.h"
#include "common/core/blocks.h"

namespace akin {

/// `part` of `input` as a mono MP3 file of 8 KB a second, with no tags. Throws as `decode` does,
/// and `internal` if FFmpeg was built without an MP3 encoder.
Bytes make_clip(const Input& input, const Excerpt& part);

}  // namespace akin
