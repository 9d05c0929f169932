#pragma once

#include "common/features/pooled/pooled.h"
#include "common/fingerprint/fingerprint.h"

namespace akin {

/// How a track sounds. Stored models and the sound index are made from it.
extern const Output pooled_output;

inline std::optional<Pooled> pooled_in(const Fingerprint& fingerprint) {
  return decoded(fingerprint, pooled_output, decode_pooled);
}

}  // namespace akin
