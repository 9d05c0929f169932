#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace akin {

/// Landmarks that two pieces of audio share at one lag, give or take 1.
struct Agreement {
  std::uint32_t lag = 0;
  std::uint32_t place = 0;  ///< That of one of them, near the middle.
  std::size_t count = 0;
};

/// Each of `keys` is a shared landmark's lag in the high 32 bits, and its place in the low ones.
/// They are sorted. Returns the agreements of at least `least` landmarks, the largest first.
std::vector<Agreement> find_agreements(std::span<const std::uint64_t> keys, std::size_t least);

}  // namespace akin
