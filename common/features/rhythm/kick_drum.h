#pragma once

#include <span>
#include <vector>

#include "common/features/frames/frames.h"

namespace akin {

/// The tempos of dance music that has a kick drum on every beat.
constexpr float slowest_dance_bpm = 112;
constexpr float fastest_dance_bpm = 160;

/// Whether nearly every one of `beat_frames` has a thump in the deepest bass, louder than anything
/// that is played there half way to the next. Such "four on the floor" is the beat to a dancer,
/// though a snare repeats at half its rate, and cymbals between the beats may be louder.
bool has_kick_on_every_beat(const Frames& frames, std::span<const double> beat_frames);

/// Half way between each two beats.
std::vector<double> off_beats(std::span<const double> beat_frames);

}  // namespace akin
