#pragma once

#include "common/core/blocks.h"
#include "common/features/harmony/chroma.h"

namespace akin {

/// The part of a fingerprint that says what the leading voice plays. Where the tune rests, or there
/// is none, it follows whatever moves most. See docs/methods/harmony.md.
struct Melody {
  // Coarse chroma of the first and of the second half of each of the harmony's slices. It keeps the
  // runners-up beside the likeliest note, so that a wrong guess spoils little.
  Chroma early;
  Chroma late;

  float tuning_clarity = 0;  ///< See `Notes`.

  bool operator==(const Melody&) const = default;
};

Melody find_melody(const Notes& notes);

Bytes encode(const Melody& melody);

/// Throws `corrupt`.
Melody decode_melody(ByteView bytes);

}  // namespace akin
