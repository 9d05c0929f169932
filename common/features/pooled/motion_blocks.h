#pragma once

#include "common/features/pooled/segment.h"

// Pooled blocks for how a sound moves in time.

namespace akin {

/// How far the loudness strays from its median, and the sizes of its rises and falls.
BlockValues dynamics(const Segment& segment);

/// How much the spectrum's shape changes at each of 9 rates from 0.4 to 16 Hz, for each of 8 scales
/// of detail from overall loudness to single partials. Logarithms of power, the coarsest first.
BlockValues modulation(const Segment& segment);

/// How regular the onsets are: the highest, the lowest and the spread of their autocorrelation, in
/// each of 4 registers and 5 octaves of lag from 0.1 to 3 s.
BlockValues pulse(const Segment& segment);

}  // namespace akin
