#pragma once

#include <cstddef>

#include "common/audio/decoder.h"
#include "common/core/blocks.h"

namespace akin {

// Sound for listening is as on a CD: pairs of 16-bit samples, left and right.
constexpr int stereo_rate_hz = 44100;
constexpr std::size_t stereo_pair_bytes = 4;

/// Exactly `part` of `input`, with silence wherever the file has nothing. What comes before it is
/// skipped or read, but not decoded. Throws as `decode` does.
Bytes decode_stereo(const Input& input, const Excerpt& part);

}  // namespace akin
