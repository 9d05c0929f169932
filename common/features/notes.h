#pragma once

#include <cstddef>

#include "common/core/matrix.h"
#include "common/features/frame_table.h"

namespace akin {

constexpr std::size_t pitch_classes = 12;

/// A track's pitch spectrum at one value a note, in the track's own tuning.
struct Notes {
  float tuning_semitones = 0;  ///< From concert pitch: -0.5 to 0.5.

  /// For each step, the strength of each note from `lowest_note` up. It is whitened: the track's
  /// overall balance of low and high is divided out, and loud notes are compressed.
  FrameTable strength;

  /// For each step, the harmonic pitch class profile, from C up: `strength` folded into an octave.
  Matrix chroma;
};

/// Follows Gómez, "Tonal description of music audio signals" (2006).
Notes find_notes(const FrameTable& pitch);

}  // namespace akin
