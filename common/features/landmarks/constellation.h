#pragma once

#include <cstdint>
#include <vector>

#include "common/core/blocks.h"
#include "common/features/frames/frames.h"

namespace akin {

/// A peak's frequency is kept to this fraction of an STFT bin.
constexpr int tones_per_bin = 4;

// The STFT bins in which peaks are sought: 215 Hz to 3.9 kHz, which a telephone passes.
constexpr int first_peak_bin = 20;
constexpr int end_peak_bin = 360;

/// A point of the spectrogram that stands out from its surroundings, and so outlasts noise.
struct Peak {
  std::int32_t frame = 0;
  std::uint16_t tone = 0;  ///< Its frequency, in `tones_per_bin` to the bin.
  std::uint16_t rank = 0;  ///< How many in the second around it are stronger. It is not stored.
  bool operator==(const Peak&) const = default;
};

/// The part of a fingerprint that tells one recording from every other: after Wang, "An
/// industrial-strength audio search algorithm" (2003). See docs/methods/landmarks.md.
struct Constellation {
  double start_seconds = 0;  ///< Of frame 0, from the start of the file.
  std::int32_t frames = 0;   ///< Of sound. Every peak is before the last of them ends.
  std::vector<Peak> peaks;   ///< By frame.
  bool operator==(const Constellation&) const = default;
};

/// The peaks from frame `first` up to frame `end`.
std::span<const Peak> peaks_between(std::span<const Peak> peaks, double first, double end);

/// Two bytes for each peak.
Bytes encode(const Constellation& constellation);

/// Throws `corrupt`.
Constellation decode_constellation(ByteView bytes);

}  // namespace akin
