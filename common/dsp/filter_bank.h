#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "common/core/matrix.h"

namespace akin {

/// Weighted sums over a spectrum, where each filter covers a short run of bins.
class FilterBank {
 public:
  struct Filter {
    std::size_t first_bin;
    std::vector<float> weights;
  };

  /// `weights` has a row for each filter and a column for each bin.
  explicit FilterBank(const Matrix& weights);

  /// Fills `out` with one sum for each filter.
  void apply(std::span<const float> spectrum, std::span<float> out) const;

 private:
  std::vector<Filter> filters_;
};

/// Triangles of equal area on Slaney's mel scale, from 0 Hz to `top_hz`, for the spectrum of
/// `fft_size` samples at `sample_rate_hz`.
Matrix mel_weights(std::size_t bands, double top_hz, std::size_t fft_size, double sample_rate_hz);

}  // namespace akin
