#pragma once

#include <optional>

#include "common/features/harmony/harmony.h"

namespace akin {

/// What two copies of one recording both hold. Silence at either end does not count.
struct Overlap {
  double length_seconds = 0;
  double a_only_seconds = 0;  ///< Sound in `a` that `b` lacks. Over a second or so, `b` is partial.
  double b_only_seconds = 0;
};

/// Tells whether two tracks are one recording, whatever their format, bit rate, loudness or
/// trimmed ends. They must agree, at one constant offset, wherever they overlap, and that must be
/// most of the shorter one and at least 5 s, or all of both. Covers, other takes, edits and mixes
/// that lack a prominent part do not.
std::optional<Overlap> same_recording(const Harmony& a, const Harmony& b);

}  // namespace akin
