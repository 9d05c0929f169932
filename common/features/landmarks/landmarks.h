#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "common/features/landmarks/constellation.h"

namespace akin {

constexpr int landmark_hash_bits = 22;

/// A pair of peaks: their two frequencies and the time between them, which is the same wherever a
/// recording was cut.
struct Landmark {
  std::uint32_t hash = 0;  ///< Spread evenly over its bits.
  std::int32_t frame = 0;  ///< Of the first peak.
  float doubt = 1;         ///< From 1 up: how much less likely it is to be stored than the best.
};

constexpr std::size_t stored_successors = 2;

/// What an index holds of a track: each peak with its nearest successors, by frame.
std::vector<Landmark> stored_landmarks(std::span<const Peak> peaks);

/// What to look up for audio with more peaks than are stored: each with more of its successors, and
/// with the hashes that a small error in time or frequency would give.
std::vector<Landmark> sought_landmarks(std::span<const Peak> peaks);

}  // namespace akin
