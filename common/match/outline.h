#pragma once

#include <cstddef>
#include <vector>

#include "common/audio/audio_info.h"
#include "common/features/harmony/harmony.h"

namespace akin {

/// A track at a glance, from its fingerprint alone. Times count from the start of the file.
struct Outline {
  static constexpr std::size_t max_steps = 96;

  Excerpt analysed;

  /// The most characteristic 15 s, or all of a shorter track: a loud stretch whose harmony is
  /// repeated, as a chorus is.
  Excerpt highlight;

  std::vector<float> loudness;       ///< Amplitude in equal steps of `analysed`. The largest is 1.
  std::vector<float> pitch_classes;  ///< From C up. The largest is 1, unless all are 0.
};

Outline outline_of(const Harmony& harmony);

}  // namespace akin
