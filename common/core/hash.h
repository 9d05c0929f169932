#pragma once

#include <cstdint>
#include <string>

#include "common/core/blocks.h"

namespace akin {

/// XXH3, which is the same on every platform and in every release.
std::uint64_t hash_bytes(ByteView bytes, std::uint64_t seed = 0);

/// Sixteen hexadecimal digits.
std::string to_hex(std::uint64_t hash);

}  // namespace akin
