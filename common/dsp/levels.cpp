#include "common/dsp/levels.h"

#include <algorithm>
#include <cmath>

namespace akin {

Table<std::uint8_t> to_levels(const Matrix& values, float low, float high) {
  Table<std::uint8_t> levels(values.rows(), values.columns());
  if (high <= low) return levels;
  std::ranges::transform(values.values(), levels.values().begin(), [&](float value) {
    return std::lrint(255 * (std::clamp(value, low, high) - low) / (high - low));
  });
  return levels;
}

}  // namespace akin
