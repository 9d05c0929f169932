#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "common/core/matrix.h"
#include "common/features/harmony/music.h"

// A profile is stored chroma made ready for comparing: a row for each slice, holding the pitch
// classes of the bass, the middle, the treble and the melody in turn. Inner products of rows
// measure likeness.

namespace akin {

constexpr std::size_t profile_columns = 4 * pitch_classes;

using PitchClasses = std::array<float, pitch_classes>;

/// Copies one or more sets of 12 pitch classes, each moved down by -11 to 11 `semitones`.
/// `out` may be `row`.
void transpose_down(std::span<const float> row, int semitones, std::span<float> out);

/// A row of 12 for each slice: the three registers, centred and added up.
Matrix mixed_chroma(const Harmony& harmony);

/// The same with the melody added, if there is one.
Matrix mixed_chroma(const Music& music);

/// Without a melody, the last columns are zeros.
Matrix profile_of(const Music& music);

Matrix without_melody(Matrix profile);

/// How much the middle and the treble only repeat the bass, from about 0 to 1. Plain triads, power
/// chords and a lone voice do, and so they align with much else by chance.
float doubling_in(const Matrix& profile);

/// A way in which a match might play the seed's music.
struct Transform {
  int semitones = 0;       ///< How much higher the match is: -5 to 6.
  double tempo_ratio = 1;  ///< How much faster the match is.
};

/// Consecutive slices.
struct SliceRange {
  std::size_t first = 0;
  std::size_t count = 0;
};

Matrix rows_in(const Matrix& slices, SliceRange range);

/// `profile` brought back to the seed's key and tempo. Row `i` of the result, of which there is at
/// least one, is from row `i / tempo_ratio`.
Matrix undo(const Transform& transform, const Matrix& profile);

/// How much higher `other` is than `seed`, by their mean rows: Serrà's optimal transposition index.
int likeliest_semitones(const Matrix& seed, const Matrix& other);

}  // namespace akin
