#pragma once

#include <cstddef>
#include <vector>

#include "common/core/matrix.h"

namespace akin {

struct Frames;
struct Notes;

/// 16 s: a few bars, and short enough that the arrangement seldom changes within it.
constexpr std::size_t max_segment_steps = 172;

/// Texture is told apart in this many registers, from bass to treble.
constexpr std::size_t texture_registers = 6;

/// A stretch of a track, in the forms that pooled blocks are taken from. None depends on loudness.
struct Segment {
  /// `steps` steps from `first_step` on: from 4 to `max_segment_steps`. `tonic` is a pitch class.
  Segment(const Frames& frames, const Notes& notes, int tonic, std::size_t first_step,
          std::size_t steps);

  Matrix bands_db;  ///< For each frame, its mel bands against the track's level.
  Matrix pitch;     ///< For each step, its `pitch_spectrum`. Only its proportions are meant.
  Matrix chroma;    ///< For each step, its chroma from the tonic up, at unit length.
  Matrix octaves;   ///< For each step, the strengths of its notes, each octave at unit length.

  // Texture: a row for each step and a column for each register. All are in dB, or scaled to vary
  // about as widely, so that one covariance can hold several.
  Matrix level;       ///< Of the mel bands.
  Matrix contrast;    ///< Of spectral peaks over valleys.
  Matrix strength;    ///< Of the notes.
  Matrix density;     ///< Rises with the number of notes that sound at once.
  Matrix steadiness;  ///< How far the same notes sounded a step before.
};

/// The values of one block for one segment. Their number does not depend on the segment.
using BlockValues = std::vector<float>;

/// Splits the rows of `table` into `groups` of unit length, and gives the cosine of each with the
/// same group `lag` rows on. A lag too long for the table is shortened.
Matrix self_similarity(const Matrix& table, std::size_t groups, std::size_t lag);

}  // namespace akin
