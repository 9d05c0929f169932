#pragma once

#include <span>
#include <vector>

namespace akin {

/// The beats that best combine strong onsets with a steady `tempo_bpm`, in frames, in rising order.
/// Follows Ellis, "Beat tracking by dynamic programming" (2007).
std::vector<double> track_beats(std::span<const float> onsets, float tempo_bpm);

}  // namespace akin
