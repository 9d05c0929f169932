#pragma once

#include "common/features/pooled/segment.h"

// Pooled blocks for how a sound uses pitch.

namespace akin {

/// The mean chroma from the tonic up: the transposed HPCP of Gómez and Herrera.
BlockValues chroma_means(const Segment& segment);

/// Which intervals the chords hold, and how fast they change, in any key: the mean and the spread
/// of the magnitudes of the chroma's DFT, and of its likeness to itself 0.1 to 3 s later.
BlockValues chord_character(const Segment& segment);

/// How long notes last: each octave's mean likeness to itself 0.2 to 1 s later.
BlockValues sustain(const Segment& segment);

/// How closely each octave keeps to a grid of semitones, from 0 to 1: over the whole segment, and
/// then within a step. Keyboards do; voices, slides and drums do not.
BlockValues intonation(const Segment& segment);

}  // namespace akin
