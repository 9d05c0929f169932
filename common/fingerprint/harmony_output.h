#pragma once

#include "common/features/harmony/harmony.h"
#include "common/fingerprint/fingerprint.h"

namespace akin {

/// What is played when. The passage index is made from it.
extern const Output harmony_output;

inline std::optional<Harmony> harmony_in(const Fingerprint& fingerprint) {
  return decoded(fingerprint, harmony_output, decode_harmony);
}

}  // namespace akin
