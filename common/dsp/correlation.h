#pragma once

#include <complex>
#include <cstddef>
#include <span>
#include <vector>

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

/// Each value in a byte: four bits for its real part and four for its imaginary part, on a scale on
/// which their root mean square magnitude is `steps`. Larger parts are clipped.
std::vector<std::byte> pack_in_nibbles(std::span<const std::complex<float>> values, float steps);

/// As `multiply_conjugate`, for values in that form, into `out`.
void multiply_conjugate_nibbles(std::span<const std::byte> packed,
                                std::span<const std::complex<float>> other,
                                std::span<std::complex<float>> out);

}  // namespace akin
