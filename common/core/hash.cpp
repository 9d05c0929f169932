#include "common/core/hash.h"

#include <xxhash.h>

#include <format>

namespace akin {

std::uint64_t hash_bytes(ByteView bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::string to_hex(std::uint64_t hash) { return std::format("{:016x}", hash); }

}  // namespace akin
