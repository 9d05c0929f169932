#pragma once

#include <vector>

#include "common/features/frames.h"

namespace akin {

/// For each frame, how much new sound begins there: never negative, and the same at any gain.
std::vector<float> onset_strength(const Frames& frames);

}  // namespace akin
