#pragma once

#include <cstddef>

#include "common/features/harmony/notes.h"

namespace akin {

// From a low male voice to the top of a soprano's range.
constexpr int lowest_melody_note = 48;
constexpr std::size_t melody_notes = 42;

/// How much each note stands out as the leading voice: the sum of its harmonics, after Salamon and
/// Gómez, "Melody extraction from polyphonic music signals using pitch contour characteristics"
/// (2012). It has a column for each melody note, and a row for each of `count` steps from `first`
/// on, or as many of them as there are. Notes count for less the further they are from the middle
/// of the range, under a bell of `width_notes`.
Matrix melody_salience(const Notes& notes, std::size_t first, std::size_t count, float width_notes);

}  // namespace akin
