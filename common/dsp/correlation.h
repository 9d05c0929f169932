#pragma once

#include <complex>
#include <cstddef>
#include <span>

// Vector kernels for cross-correlation. The arrays of one call have the same size.

namespace akin {

/// values *= conj(other), which turns two spectra into that of their cross-correlation.
void multiply_conjugate(std::span<std::complex<float>> values,
                        std::span<const std::complex<float>> other);

/// Divides each bin by the square root of its magnitude, which brings a spectrum halfway to flat.
/// Bins whose power is well below `power_floor`, which is positive, are all scaled alike.
void flatten_halfway(std::span<std::complex<float>> spectrum, float power_floor);

/// The index of the first of the largest values. There is at least one, and none is NaN.
std::size_t index_of_largest(std::span<const float> values);

}  // namespace akin
