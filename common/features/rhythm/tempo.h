#pragma once

#include <cstddef>
#include <vector>

#include "common/features/rhythm/tempogram.h"

namespace akin {

/// The metrical levels of a whole track.
struct Metre {
  int beat_bin = 0;        ///< The tempo bin at which a listener would tap.
  float second_ratio = 1;  ///< The likeliest other level's tempo over the beat's, such as 2 or 1/3.
  int fast_division = 1;   ///< How many parts of a beat make the level nearest 240 BPM: 1 to 4.
};

/// Weighs each tempo's salience by how readily people tap at it, as in Ellis, "Beat tracking by
/// dynamic programming" (2007).
Metre find_metre(const Tempogram& tempogram);

/// The other levels, around a beat that has been chosen.
Metre metre_around(const Tempogram& tempogram, int beat_bin);

/// The beat period, in frames, at each of `frame_count` frames. It follows the salience as far as
/// about 15% to either side of `beat_bin`, and holds still where there is none.
std::vector<float> follow_tempo(const Tempogram& tempogram, int beat_bin, std::size_t frame_count);

}  // namespace akin
