#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "common/audio/audio_info.h"
#include "common/dsp/power_spectrum.h"

namespace akin {

constexpr std::size_t window_samples = 2048;
constexpr std::size_t hop_samples = 512;
constexpr std::size_t spectrum_bins = window_samples / 2 + 1;
constexpr double frames_per_second = static_cast<double>(sample_rate_hz) / hop_samples;

/// Takes the power in each of a frame's `spectrum_bins`, valid only during the call.
using SpectrumSink = std::function<void(std::span<const float>)>;

/// The short-time Fourier transform of a stream. The first frame is centred on the first sample.
class Stft {
 public:
  Stft();

  /// Takes the next mono samples, at `sample_rate_hz`, and gives `sink` the frames that they end.
  void push(std::span<const float> samples, const SpectrumSink& sink);

 private:
  PowerSpectrum spectrum_;
  std::vector<float> pending_;
  std::vector<float> power_;
};

}  // namespace akin
