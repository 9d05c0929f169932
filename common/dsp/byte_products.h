#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace akin {

/// A code's length is a multiple of this.
constexpr std::size_t code_length_step = 32;
constexpr std::size_t max_code_length = 256;

struct ByteProduct {
  std::uint32_t position;
  std::int32_t product;
};

/// Takes the inner product of `query` with each code in `codes`, which are as long as it is, and
/// lists those over `threshold` in `out`, which has room for them all. Returns how many there are.
std::size_t products_over(std::span<const std::int16_t> query, std::span<const std::uint8_t> codes,
                          std::int32_t threshold, ByteProduct* out);

}  // namespace akin
