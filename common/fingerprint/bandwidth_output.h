#pragma once

#include "common/fingerprint/fingerprint.h"

namespace akin {

/// How much of the treble the file has kept, by which copies are ranked.
extern const Output bandwidth_output;

/// Throws `corrupt`.
int decode_bandwidth_hz(ByteView value);

}  // namespace akin
