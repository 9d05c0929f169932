#pragma once

#include "common/features/landmarks/constellation.h"
#include "common/fingerprint/fingerprint.h"

namespace akin {

/// Which recording it is. The landmark index is made from it.
extern const Output peaks_output;

inline std::optional<Constellation> constellation_in(const Fingerprint& fingerprint) {
  return decoded(fingerprint, peaks_output, decode_constellation);
}

}  // namespace akin
