#pragma once

#include <span>

namespace akin {

/// The tempo at which onset strength repeats best, leaning towards `prior_bpm`; 0 if none does.
float estimate_tempo(std::span<const float> onsets, float prior_bpm);

}  // namespace akin
