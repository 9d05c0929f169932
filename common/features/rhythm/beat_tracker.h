#pragma once

#include <span>
#include <vector>

namespace akin {

/// The beats that best combine strong onsets with the expected spacing, as frames with a fraction,
/// in rising order. `onsets` and `periods` hold a value for each frame, and a period is at least 4
/// frames. Beats run from end to end, through any rest. Follows Ellis, "Beat tracking by dynamic
/// programming" (2007).
std::vector<double> track_beats(std::span<const float> onsets, std::span<const float> periods);

}  // namespace akin
