#pragma once

#include <cstddef>

#include "common/dsp/circle_fft.h"
#include "common/features/harmony/harmony.h"

// How chroma changes from beat to beat, which is what beat correlation compares.

namespace akin {

/// How many beats from the start take part.
std::size_t beats_used(const BeatChroma& beats);

/// The mean length of those, or 0 if they are too few to match.
double beat_length_frames(const BeatChroma& beats);

/// Whether two levels with those lengths are near enough in tempo to be compared beat for beat.
bool are_comparable(double a_frames, double b_frames);

/// The level of half beats, each with the chroma of its beat.
BeatChroma halves_of(const BeatChroma& beats);

/// Leaves in `fft` the spectrum of the changes of chroma, with a row for each pitch class. Beats
/// that do not fit wrap round, and are added to the earlier ones.
void transform_changes(const BeatChroma& beats, CircleFft& fft);

}  // namespace akin
