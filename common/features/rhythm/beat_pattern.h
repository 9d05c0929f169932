#pragma once

#include <cstddef>
#include <span>

#include "common/core/matrix.h"
#include "common/features/frames/frames.h"

namespace akin {

/// Twelve subdivisions show both straight and swung rhythms.
constexpr std::size_t subdivisions_per_beat = 12;
constexpr std::size_t pattern_beats = 8;

/// How the accents repeat, in any tempo and from any starting beat: the autocorrelation of onset
/// strength, with time counted in beats. There is a row for each of 4 registers, and a column for
/// each lag from one subdivision up to `pattern_beats`. Too few beats give no rows.
Matrix find_beat_pattern(const Frames& frames, std::span<const double> beat_times);

}  // namespace akin
