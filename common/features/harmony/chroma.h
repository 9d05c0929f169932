#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "common/core/matrix.h"
#include "common/features/harmony/notes.h"

namespace akin {

/// Chroma is kept for each slice of this length: five steps of analysis.
constexpr double slice_seconds = 5 * 2048.0 / 22050;
constexpr std::size_t steps_per_slice = 5;

/// Rows of 12 pitch classes from C up, each scaled so that its largest is 255. Silence is zeros.
using Chroma = Table<std::uint8_t>;

/// Chroma in this many levels, which are the multiples of 17, is stored in half a byte.
constexpr int coarse_levels = 16;

void append_scaled(Chroma& chroma, const std::array<float, pitch_classes>& classes,
                   int levels = 256);

/// Two runs of as many coarse values, one in the high half of each byte and one in the low half.
std::vector<std::uint8_t> pack_coarse(std::span<const std::uint8_t> high,
                                      std::span<const std::uint8_t> low);

struct CoarsePair {
  Chroma high;
  Chroma low;
};

/// `packed` is whole rows.
CoarsePair unpack_coarse(const Chroma& packed);

}  // namespace akin
