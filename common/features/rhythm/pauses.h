#pragma once

#include <array>

#include "common/features/frames/frames.h"

namespace akin {

/// How a track uses silence: the share of its time that it spends 6, 12 and 24 dB or more under its
/// loud passages, each in gaps of up to 0.25 s, in rests of up to 2 s, and in longer lulls.
using Pauses = std::array<float, 9>;

Pauses find_pauses(const Frames& frames);

}  // namespace akin
