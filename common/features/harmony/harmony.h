#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "common/core/blocks.h"
#include "common/features/harmony/chroma.h"

namespace akin {

struct Frames;
struct Rhythm;

constexpr std::size_t slices_per_level = 2;

/// Chroma for each beat of one metrical level. Sound with no pulse has no rows.
struct BeatChroma {
  std::uint32_t first_frame = 0;            ///< Where the first beat starts, in STFT frames.
  std::vector<std::uint8_t> length_frames;  ///< Of each beat: at least 1.
  Chroma chroma;
  bool operator==(const BeatChroma&) const = default;
};

/// The part of a fingerprint that says what is played when: chroma in 8 bits, per 0.46 s and per
/// beat, with the times that place it in the file. See docs/methods/harmony.md.
struct Harmony {
  double start_seconds = 0;  ///< Of the first slice and of frame 0, from the start of the file.

  // A row for each slice, of which there is at least one.
  Chroma chroma;  ///< Of the middle register, where the chords are.
  Chroma bass;    ///< In 16 levels: multiples of 17.
  Chroma treble;  ///< Mostly the melody and its overtones. In 16 levels.

  /// For every `slices_per_level` slices, the `band_levels`, which tell one recording from another
  /// of the same notes.
  Table<std::uint8_t> levels;

  BeatChroma beats;       ///< At the level that a listener would tap.
  BeatChroma fast_beats;  ///< At the level nearest 240 BPM. Empty if that is the same level.
  bool operator==(const Harmony&) const = default;
};

Harmony find_harmony(const Frames& frames, const Notes& notes, const Rhythm& rhythm);

/// When each of `count` beats from number `first` on starts, and when the last of them ends, in
/// seconds after `Harmony::start_seconds`.
std::vector<double> beat_seconds(const BeatChroma& beats, std::size_t first, std::size_t count);

Bytes encode(const Harmony& harmony);

/// Throws `corrupt`.
Harmony decode_harmony(ByteView bytes);

}  // namespace akin
