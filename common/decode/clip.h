#pragma once

#include "common/core/blocks.h"
#include "common/decode/decoder.h"

namespace akin {

/// `excerpt` of `input` as a mono MP3 file of 8 KB a second, with no tags. Throws as `decode` does,
/// and `internal` if FFmpeg was built without an MP3 encoder.
Bytes make_clip(const Input& input, const Excerpt& excerpt);

}  // namespace akin
