#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "common/core/matrix.h"
#include "common/features/frames/frame_table.h"
#include "common/features/frames/pitch_spectrum.h"

namespace akin {

constexpr std::size_t pitch_classes = 12;

/// A track's pitch spectrum at one value a note, in the track's own tuning.
struct Notes {
  float tuning_semitones = 0;  ///< From concert pitch: -0.5 to 0.5.

  /// How closely the pitches keep to any one tuning, from 0 to 1. Speech glides, and is near 0.
  float tuning_clarity = 0;

  /// For each step, the strength of each note from `lowest_note` up. It is whitened: the track's
  /// overall balance of low and high is divided out, and loud notes are compressed.
  FrameTable strength;

  /// For each step, the harmonic pitch class profile, from C up: `strength` folded into an octave.
  Matrix chroma;
};

/// Follows Gómez, "Tonal description of music audio signals" (2006).
Notes find_notes(const FrameTable& pitch);

/// A value for each note from `lowest_note` up.
using NoteRow = std::array<float, note_count>;

/// A Gaussian that is 1 at MIDI note `centre_note`, with a deviation of `width_notes`.
NoteRow note_bell(float centre_note, float width_notes);

/// A row for each note: the weights, adding up to 1, that average the notes around it.
Matrix note_smoothing(float width_notes);

/// Adds up the octaves of `notes`, each note times its weight.
std::array<float, pitch_classes> fold_octaves(std::span<const float> notes, const NoteRow& weights);

}  // namespace akin
