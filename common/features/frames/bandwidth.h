#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "common/dsp/power_spectrum.h"

namespace akin {

/// Finds where a lossy codec or a low sample rate has cut a recording's treble off. The mark stays
/// when the file is converted to a lossless format.
class BandwidthMeter {
 public:
  BandwidthMeter();

  /// Takes the next mono samples at the file's own rate, of which it looks at a window a second.
  void push(std::span<const float> samples, int rate_hz);

  /// At most 20 kHz, the limit of hearing, which also stands for no cut.
  float bandwidth_hz() const;

 private:
  PowerSpectrum spectrum_;
  int rate_hz_ = 0;
  std::size_t unwanted_ = 0;  // Samples before the next window.
  std::vector<float> window_;
  std::vector<float> total_power_;
};

}  // namespace akin
