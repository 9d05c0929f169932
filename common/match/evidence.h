#pragma once

#include <cstddef>

#include "common/dsp/local_aligner.h"

// Evidence is on one scale whatever the tracks' lengths: half of unrelated pairs are above 0, and
// each further unit is about e times rarer, as in Karlin and Altschul, "Methods for assessing the
// statistical significance of molecular sequence features" (1990).

namespace akin {

/// A number that grows as powers of the lengths of two tracks, in slices.
struct PowerLaw {
  float factor;
  float shorter_exponent;
  float longer_exponent;
};

/// A way to align, and the totals that it gives unrelated tracks.
struct AlignmentKind {
  LocalAligner::Costs costs;
  PowerLaw median;
  PowerLaw spread;
};

// The power laws are fitted to the totals of unrelated pairs: see docs/methods/harmony.md.

/// A low cost for each cell lets a path bridge a solo or a changed chord, and grow as long as a
/// song.
constexpr AlignmentKind whole_alignment{
    .costs = {.cell = 0.6F, .warp = 0.8F},
    .median = {.factor = 0.74F, .shorter_exponent = 0.35F, .longer_exponent = 0.22F},
    .spread = {.factor = 0.11F, .shorter_exponent = 0.62F, .longer_exponent = 0.11F}};

/// With a high cost for each cell, a path stops as soon as the two tracks stop being alike.
constexpr AlignmentKind closest_alignment{
    .costs = {.cell = 1.3F, .warp = 1},
    .median = {.factor = 0.21F, .shorter_exponent = 0.35F, .longer_exponent = 0.22F},
    .spread = {.factor = 0.06F, .shorter_exponent = 0.47F, .longer_exponent = 0.15F}};

float alignment_evidence(const AlignmentKind& kind, float total, std::size_t seed_slices,
                         std::size_t other_slices);

/// Of both alignments and a `BeatPeak` together.
float fused_evidence(float whole, float closest, float beat_prominence);

/// From 0 to 1, rising with `evidence`.
float version_score(float evidence);

/// Two songs that someone compares were picked from many, so fewer count as this many.
constexpr std::size_t least_tracks = 100;

/// The evidence that a version must exceed. Chance offers more in a larger catalogue, so this rises
/// to keep a query's risk of a false version the same.
float version_threshold(std::size_t tracks_searched);

}  // namespace akin
