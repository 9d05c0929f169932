#pragma once

#include <span>

#include "common/core/matrix.h"
#include "common/dsp/filter_bank.h"
#include "common/dsp/power_spectrum.h"
#include "common/pretrained/manifest.h"

namespace akin {

/// Makes a network's input. Each object serves one thread at a time.
class LogMel {
 public:
  explicit LogMel(const MelSettings& settings);

  /// A row for each frame of the window that starts with `samples`, which are at `sample_rate_hz`.
  /// Too few are repeated to fill it, and none stand for silence.
  Matrix of_window(std::span<const float> samples);

  /// The same for exactly a window of samples at the network's own rate.
  Matrix of_resampled(std::span<const float> samples);

 private:
  MelSettings settings_;
  PowerSpectrum spectrum_;
  FilterBank bands_;
};

}  // namespace akin
