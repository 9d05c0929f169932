#pragma once

#include <span>

#include "common/dsp/local_aligner.h"
#include "common/features/harmony/harmony.h"

namespace akin {

/// Whether all that two tracks share along `path`, with `other` higher by `semitones`, is a loop of
/// up to half a minute, such as a stock progression, while each has a melody of its own. The path
/// pairs slices: `a` in the seed and `b` in the other.
bool share_only_a_loop(const Harmony& seed, const Harmony& other, std::span<const Cell> path,
                       int semitones);

}  // namespace akin
