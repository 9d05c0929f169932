#pragma once

#include <optional>

#include "common/features/harmony/harmony.h"
#include "common/features/landmarks/constellation.h"

namespace akin {

/// What tells a track's recording from others.
struct Recording {
  Harmony harmony;
  std::optional<Constellation> constellation;  ///< A fingerprint of format 1 has none.

  /// Without the silence at either end, as are all times here.
  double length_seconds() const;
};

/// How two tracks lie side by side where they have the same recording.
struct Overlap {
  double b_start_seconds = 0;  ///< When `b` begins, from the beginning of `a`. It may be negative.
  double length_seconds = 0;   ///< Of what they share.

  /// They agree wherever they overlap, and that is most of the shorter. If not, they are two
  /// releases, such as a remaster, an edit or another excerpt.
  bool is_copy = false;
};

/// Tells whether two tracks have one recording in them, whatever their format, bit rate, loudness
/// or trimmed ends. Covers and other takes do not. Without peaks, only copies are found.
std::optional<Overlap> shared_recording(const Recording& a, const Recording& b);

}  // namespace akin
