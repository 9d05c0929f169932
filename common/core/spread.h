#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace akin {

/// Up to `count` of `numbers`, evenly spread and in order.
inline std::vector<std::int64_t> spread(std::span<const std::int64_t> numbers, std::size_t count) {
  std::vector<std::int64_t> chosen(std::min(count, numbers.size()));
  for (std::size_t i = 0; i < chosen.size(); ++i)
    chosen[i] = numbers[i * numbers.size() / chosen.size()];
  return chosen;
}

}  // namespace akin
