#include "common/features/landmarks/agreement.h"

#include <algorithm>
#include <functional>

namespace akin {

std::vector<Agreement> find_agreements(std::span<const std::uint64_t> keys, std::size_t least) {
  const auto lag_of = [&](std::size_t i) { return keys[i] >> 32; };
  std::vector<Agreement> agreements;
  for (std::size_t first = 0; first + least <= keys.size(); ++first) {
    if (lag_of(first + least - 1) > lag_of(first) + 1) continue;
    std::size_t second = first;  // Where the next lag begins.
    while (second < keys.size() && lag_of(second) == lag_of(first)) ++second;
    std::size_t end = second;
    while (end < keys.size() && lag_of(end) == lag_of(first) + 1) ++end;
    const std::size_t middle =
        second - first >= end - second ? (first + second) / 2 : (second + end) / 2;
    const Agreement found{static_cast<std::uint32_t>(lag_of(middle)),
                          static_cast<std::uint32_t>(keys[middle]), end - first};
    if (agreements.empty() || found.lag > agreements.back().lag + 1) {
      agreements.push_back(found);
    } else if (found.count > agreements.back().count) {
      agreements.back() = found;
    }
    first = second - 1;
  }
  std::ranges::stable_sort(agreements, std::greater(), &Agreement::count);
  return agreements;
}

}  // namespace akin
