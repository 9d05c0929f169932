#pragma once

#include <cstdint>

#include "common/core/blocks.h"
#include "common/core/matrix.h"

namespace akin {

struct Frames;
struct Notes;
struct Rhythm;

/// The part of a fingerprint that says what is played when: chroma in 8 bits, per 0.46 s and per
/// beat, with the times that place it in the file.
struct Harmony {
  double start_seconds = 0;
  Table<std::uint8_t> chroma;
  bool operator==(const Harmony&) const = default;
};

Harmony find_harmony(const Frames& frames, const Notes& notes, const Rhythm& rhythm);

Bytes encode(const Harmony& harmony);

/// Throws `corrupt`.
Harmony decode_harmony(ByteView bytes);

}  // namespace akin
