#pragma once

#include <cstddef>
#include <optional>

#include "common/dsp/local_aligner.h"

// Evidence is on one scale whatever the tracks' lengths: each unit is about e times rarer among
// unrelated pairs, as in Karlin and Altschul, "Methods for assessing the statistical significance
// of molecular sequence features" (1990).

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

// The power laws are fitted to the totals of unrelated pairs that win a vote: see
// docs/methods/harmony.md.

/// A low cost for each cell lets a path bridge a solo or a changed chord, and grow as long as a
/// song.
constexpr AlignmentKind whole_alignment{
    .costs = {.cell = 0.55F, .warp = 0.8F},
    .median = {.factor = 1.8F, .shorter_exponent = 0.32F, .longer_exponent = 0.165F},
    .spread = {.factor = 0.33F, .shorter_exponent = 0.44F, .longer_exponent = 0.095F}};

/// With a high cost for each cell, a path stops as soon as the two tracks stop being alike.
constexpr AlignmentKind closest_alignment{
    .costs = {.cell = 1.3F, .warp = 1},
    .median = {.factor = 0.6F, .shorter_exponent = 0.22F, .longer_exponent = 0.165F},
    .spread = {.factor = 0.22F, .shorter_exponent = 0.125F, .longer_exponent = 0.15F}};

float alignment_evidence(const AlignmentKind& kind, float total, std::size_t seed_slices,
                         std::size_t other_slices);

/// All that speaks for a pair of tracks, or against it.
struct Witnesses {
  std::size_t seed_slices = 0;  ///< As many of each track as were aligned.
  std::size_t other_slices = 0;
  float whole = 0;  ///< The `alignment_evidence` of each kind.
  float closest = 0;
  float beat_prominence = 0;  ///< See `BeatPeak`.
  float doubling = 0;         ///< The tracks' mean: see `doubling_in`.
  /// The clearer of the two. Nothing unless both tracks have a melody, and so were aligned by it.
  std::optional<float> tuning_clarity;
};

/// Unrelated pairs exceed a value with a chance of about e to the power of minus that value.
float fused_evidence(const Witnesses& witnesses);

/// From 0 to 1, rising with `evidence`.
float version_score(float evidence);

/// Two songs that someone compares were picked from many, so fewer count as this many.
constexpr std::size_t least_tracks = 100;

/// How often a search of so many unrelated tracks finds as much `evidence`: from 0 to 1.
double chance_of(float evidence, std::size_t tracks_searched);

// The evidence that a version must exceed, and that a possible relation must. Chance offers more in
// a larger catalogue, so they rise to keep a query's risk the same.
float version_threshold(std::size_t tracks_searched);
float possible_threshold(std::size_t tracks_searched);

}  // namespace akin
