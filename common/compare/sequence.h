#pragma once

#include <cstdint>
#include <optional>

#include "common/audio/audio_info.h"
#include "common/features/harmony/music.h"
#include "common/match/passage.h"

// Melody and harmony are compared in one way: as sequences of pitch classes, in any key and tempo.

namespace akin {

struct Sequence {
  double start_seconds = 0;  ///< From the start of the file.
  double row_seconds = 0;

  /// At least one row of 12 pitch classes, each of unit length, or zeros where nothing sounds. Most
  /// of the mean row is taken out, so that sharing a key counts for little.
  Matrix rows;

  std::vector<float> mean;  ///< The row that was taken out.
};

/// The half slices within `excerpt` of a melody that begins at `start_seconds`.
Sequence melody_sequence(const Melody& melody, double start_seconds, const Excerpt& excerpt);

/// The slices of `harmony` within `excerpt`: Gómez's HPCP.
Sequence harmony_sequence(const Harmony& harmony, const Excerpt& excerpt);

/// Rows of pitch classes, moved down by `semitones`, which is above -12.
Matrix transposed_down(const Matrix& rows, int semitones);

/// How much better the shorter sequence follows the longer than it follows the longer played
/// backwards, which has the same notes in another order. For each row, and about 0 by chance.
float whole_resemblance(const Sequence& a, const Sequence& b);

struct ClosestPassage {
  float resemblance = 0;           ///< Discounted for the lengths that were searched.
  std::optional<Passage> passage;  ///< `a` is its seed. Nothing if no two rows stand out as alike.
};

/// The best local alignment in any of the 12 keys.
ClosestPassage closest_passage(const Sequence& a, const Sequence& b);

/// A picture of how alike each moment of `a` (a row) is to each of `b` (a column), once `b` is
/// moved down by `semitones`. It is at most 600 by 600, and 0 is no closer than the median.
Table<std::uint8_t> cross_similarity(const Sequence& a, const Sequence& b, int semitones);

}  // namespace akin
