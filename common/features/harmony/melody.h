#pragma once

#include <cstdint>
#include <vector>

#include "common/features/harmony/notes.h"

namespace akin {

/// For each step, the MIDI note of the leading voice in the track's own tuning, or `no_note`.
using Melody = std::vector<std::uint8_t>;

constexpr std::uint8_t no_note = 0;

/// The predominant pitch: the smoothest path through the strongest sums of harmonics, after Salamon
/// and Gómez, "Melody extraction from polyphonic music signals using pitch contour characteristics"
/// (2012). Where the tune rests, it may follow the accompaniment.
Melody find_melody(const Notes& notes);

}  // namespace akin
