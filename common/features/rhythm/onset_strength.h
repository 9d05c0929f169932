#pragma once

#include <cstddef>
#include <vector>

#include "common/core/matrix.h"
#include "common/features/frames/frames.h"

namespace akin {

/// Enough to keep bass drum, snare, voice and cymbals apart.
constexpr std::size_t onset_registers = 8;

/// How much new sound begins in each frame, in dB: never negative, and the same at any gain.
struct OnsetStrength {
  Matrix by_register;          ///< A row for each register, from the lowest; a column a frame.
  std::vector<float> overall;  ///< The registers' weighted mean, smoothed. It peaks on beats.
};

/// Spectral flux (Bello et al., "A tutorial on onset detection in music signals", 2005), counting
/// only what stands out from each band's recent level.
OnsetStrength find_onset_strength(const Frames& frames);

}  // namespace akin
