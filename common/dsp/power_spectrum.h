#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "common/dsp/fft.h"

namespace akin {

/// The power spectrum of frames under a Hann window. FFTW's real transforms are only partly in
/// vector code, so this packs a frame into a complex transform of half the size and unpacks the
/// power itself, in half the time. Each object serves one thread at a time.
class PowerSpectrum {
 public:
  /// `size` is a multiple of 4.
  explicit PowerSpectrum(std::size_t size);

  /// Fills `size / 2 + 1` bins from `size` samples.
  void compute(std::span<const float> samples, std::span<float> power);

 private:
  std::vector<float> window_;
  std::vector<float> cosines_;
  std::vector<float> sines_;
  ComplexFft fft_;
};

}  // namespace akin
