#pragma once

#include <optional>
#include <span>
#include <vector>

#include "common/match/trace.h"

// Ways to find a rough `Placement` of one recording, for `trace` to follow.

namespace akin {

/// The few likeliest places of `track` in `other`, which is stored too, at the same speed. The best
/// is first. A recording that is built of loops fits itself in several.
std::vector<Placement> place_by_landmarks(std::span<const Peak> track, std::span<const Peak> other);

/// The likeliest for some seconds of `heard` audio that may be up to 9% faster or slower. Its pitch
/// has either moved with its speed or by whole semitones, and is about `semitones` higher.
std::optional<Placement> place_at_any_speed(std::span<const Peak> track,
                                            std::span<const Peak> heard, int semitones);

}  // namespace akin
