#pragma once

#include <vector>

#include "common/features/frames.h"

namespace akin {

/// Beat times are in seconds from the start of the file, in rising order. Sound with no pulse at
/// all has tempos of 0 and no beats.
struct Rhythm {
  float tempo_bpm = 0;         ///< The rate at which a listener would tap.
  float second_tempo_bpm = 0;  ///< The likeliest other metrical level, such as half or double.
  std::vector<double> beat_times;

  /// Beats at the metrical level nearest 240 BPM, which may be that of `beat_times`. Two
  /// performances that are tapped at different levels usually share one of the two.
  std::vector<double> fast_beat_times;
};

Rhythm find_rhythm(const Frames& frames);

}  // namespace akin
