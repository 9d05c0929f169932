#pragma once

#include <cstddef>
#include <vector>

#include "common/core/matrix.h"

namespace akin {

struct Frames;
struct Notes;

/// A stretch of a track, in the forms that pooled blocks are taken from. Loudness is divided out.
struct Segment {
  /// `steps` steps from `first_step` on: at least 4. The chroma is rotated to start at `tonic`.
  Segment(const Frames& frames, const Notes& notes, int tonic, std::size_t first_step,
          std::size_t steps);

  Matrix bands_db;  ///< For each frame, its mel bands against the track's level.
  Matrix cepstra;   ///< For each frame, its MFCCs.
  Matrix contrast;  ///< For each step, its spectral contrast.
  Matrix strength;  ///< For each step, the strength of each note.
  Matrix chroma;    ///< For each step, its chroma from the tonic up, at unit length.
};

/// The values of one block for one segment. Their number does not depend on the segment.
using BlockValues = std::vector<float>;

/// Averages neighbouring columns of `bands` into `count` wider ones, and gives each a row.
Matrix band_series(const Matrix& bands, std::size_t count);

/// Each row of `frames` less the row `lag` before it.
Matrix differences(const Matrix& frames, std::size_t lag);

}  // namespace akin
