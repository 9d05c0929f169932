#pragma once

#include <cstdint>

#include "common/audio/audio_info.h"
#include "common/core/blocks.h"
#include "common/features/harmony/contour.h"
#include "common/features/harmony/melody.h"
#include "common/features/rhythm/pauses.h"

namespace akin {

/// What a close comparison needs of a track, and a fingerprint has no room for.
struct Detail {
  std::uint64_t audio_hash = 0;  ///< Of the whole file.
  double start_seconds = 0;      ///< Of the sound that is described, from the start of the file.
  Contour contour;               ///< It has a value for every step of that sound.
  Melody melody;                 ///< For a track whose fingerprint lacks it.
  Matrix beat_pattern;           ///< See `find_beat_pattern`.
  Pauses pauses{};

  /// A row for each of at most 1,200 equal stretches, and a column for each mel band. The loudest
  /// value is 255, and 0 is 70 dB under it.
  Table<std::uint8_t> spectrogram;

  double length_seconds() const { return contour.size() / steps_per_second; }
  bool operator==(const Detail&) const = default;
};

Detail find_detail(const Frames& frames);

Bytes encode(const Detail& detail);

/// Throws `corrupt`.
Detail decode_detail(ByteView bytes);

}  // namespace akin
