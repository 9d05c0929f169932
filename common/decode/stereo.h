#pragma once

#include <cstddef>

#include "common/core/blocks.h"
#include "common/decode/decoder.h"

namespace akin {

/// Exactly `excerpt` of `input`, with silence wherever the file has nothing. What comes before it
/// is skipped or read, but not decoded. Throws as `decode` does.
Bytes decode_stereo(const Input& input, const Excerpt& excerpt);

}  // namespace akin
