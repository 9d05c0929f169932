#pragma once

#include <complex>
#include <cstddef>
#include <span>

// Vector kernels for cross-correlation. The arrays of one call have the same size.

namespace akin {

/// values *= conj(other), which turns two spectra into that of their cross-correlation.
void multiply_conjugate(std::span<std::complex<float>> values,
                        std::span<const std::complex<float>> other);

/// The index of the first of the largest values. There is at least one, and none is NaN.
std::size_t index_of_largest(std::span<const float> values);

}  // namespace akin
