#pragma once

#include <complex>
#include <span>

// Arithmetic on arrays, in vector code chosen at run time. The arrays of one call have the same
// size unless it says otherwise, and an output may be one of the inputs.

namespace akin {

float dot(std::span<const float> a, std::span<const float> b);

float sum(std::span<const float> values);

/// out = a * b
void multiply(std::span<const float> a, std::span<const float> b, std::span<float> out);

/// values *= factor
void scale(std::span<float> values, float factor);

/// total += factor * values
void add_scaled(std::span<float> total, std::span<const float> values, float factor = 1);

/// power = |spectrum|^2
void squared_magnitude(std::span<const std::complex<float>> spectrum, std::span<float> power);

/// decibels = 10 log10(max(power, floor)), where `floor` is positive.
void to_decibels(std::span<const float> power, float floor, std::span<float> decibels);

/// values = 10^(values / 10)
void from_decibels(std::span<float> values);

/// values = values^exponent, for values that are not negative and a positive exponent.
void raise(std::span<float> values, float exponent);

}  // namespace akin
