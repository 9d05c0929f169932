#pragma once

#include "common/features/harmony/music.h"
#include "common/fingerprint/harmony_output.h"

namespace akin {

/// What the leading voice plays.
extern const Output melody_output;

/// Nothing if `fingerprint` lacks the harmony.
inline std::optional<Music> music_in(const Fingerprint& fingerprint) {
  std::optional<Harmony> harmony = harmony_in(fingerprint);
  if (!harmony) return std::nullopt;
  return Music{std::move(*harmony), decoded(fingerprint, melody_output, decode_melody)};
}

}  // namespace akin
