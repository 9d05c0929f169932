#pragma once

#include <complex>
#include <cstddef>
#include <span>
#include <vector>

#include "common/dsp/fft.h"

namespace akin {

/// The two-dimensional Fourier transform of 12 rows that go round a circle, such as pitch classes,
/// less each column's mean. Summing across the rows first leaves six complex transforms, which are
/// three times as quick as FFTW's general plan. Each object serves one thread at a time.
class CircleFft {
 public:
  static constexpr std::size_t rows = 12;

  explicit CircleFft(std::size_t size);

  /// `size` values for each row in turn, at first zero.
  std::span<float> signal() { return signal_; }

  /// `size` bins for each of the circle's harmonics from 1 to 6.
  std::span<std::complex<float>> spectrum() { return harmonics_.spectrum(); }

  void forward();

  /// Fills `signal()`, multiplied by its length, from `spectrum()`.
  void inverse();

  struct Peak {
    float highest;
    float energy;  ///< The sum of the squares.
  };

  /// Of what `inverse` would put in `signal()`, which is left as it is. The size is a multiple
  /// of 16.
  Peak inverse_peak();

 private:
  std::vector<float> signal_;
  ComplexFft harmonics_;
};

}  // namespace akin
