#pragma once

#include <cstdint>
#include <vector>

#include "common/features/harmony/notes.h"

namespace akin {

/// For each step, the MIDI note of the leading voice in the track's own tuning, or `no_note`.
using Contour = std::vector<std::uint8_t>;

constexpr std::uint8_t no_note = 0;

/// The melody as a line to draw: the smoothest path through `melody_salience`. Where the tune
/// rests, it may follow the accompaniment.
Contour find_contour(const Notes& notes);

}  // namespace akin
