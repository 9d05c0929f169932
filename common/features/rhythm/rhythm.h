#pragma once

#include <vector>

#include "common/features/frames/frames.h"

namespace akin {

/// Beat times are in seconds from the start of the file, in rising order. Sound with no onsets to
/// tap to, such as a held tone, has tempos of 0 and no beats. Sound with onsets but no pulse, such
/// as noise, gets the beats that fit it least badly.
struct Rhythm {
  float tempo_bpm = 0;         ///< The rate at which a listener would tap.
  float second_tempo_bpm = 0;  ///< The likeliest other metrical level, such as half or double.
  std::vector<double> beat_times;

  /// The beats divided evenly to the metrical level nearest 240 BPM, or `beat_times` if that is
  /// their own. Two performances that are tapped at different levels usually share this one.
  std::vector<double> fast_beat_times;
};

Rhythm find_rhythm(const Frames& frames);

}  // namespace akin
