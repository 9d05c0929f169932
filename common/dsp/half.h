#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace akin {

/// An IEEE 754 16-bit float, for storage: three significant digits, up to 65,504.
struct Half {
  std::uint16_t bits = 0;
  bool operator==(const Half&) const = default;
};

/// Rounds to 16 bits; a value out of range becomes the nearest finite one. Sizes must match.
void to_half(std::span<const float> values, std::span<Half> out);
std::vector<Half> to_half(std::span<const float> values);

void to_float(std::span<const Half> values, std::span<float> out);
std::vector<float> to_float(std::span<const Half> values);

/// The inner product of two arrays of one size.
float dot(std::span<const float> a, std::span<const Half> b);

}  // namespace akin
