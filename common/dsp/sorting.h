#pragma once

#include <cstdint>
#include <span>

namespace akin {

/// Sorts into rising order, in vector code: several times faster than `std::sort`.
void sort_keys(std::span<std::uint64_t> keys);
void sort_keys(std::span<std::uint32_t> keys);
void sort_keys(std::span<float> keys);

}  // namespace akin
