#include "common/features/harmony/chroma.h"

#include <algorithm>
#include <cmath>

#include "common/features/frames/frames.h"

namespace akin {

static_assert(slice_seconds ==
              1.0 * steps_per_slice * frames_per_step * hop_samples / sample_rate_hz);

void append_scaled(Chroma& chroma, const std::array<float, pitch_classes>& classes, int levels) {
  const float largest = std::ranges::max(classes);
  std::array<std::uint8_t, pitch_classes> row{};
  for (std::size_t i = 0; largest > 0 && i < pitch_classes; ++i) {
    row[i] = std::lrint(classes[i] / largest * (levels - 1)) * (255 / (levels - 1));
  }
  chroma.append(row);
}

std::vector<std::uint8_t> pack_coarse(std::span<const std::uint8_t> high,
                                      std::span<const std::uint8_t> low) {
  std::vector<std::uint8_t> packed(high.size());
  std::ranges::transform(high, low, packed.begin(),
                         [](int first, int second) { return (first & 0xF0) | (second & 0x0F); });
  return packed;
}

CoarsePair unpack_coarse(const Chroma& packed) {
  CoarsePair pair{packed, packed};
  for (std::uint8_t& value : pair.high.values()) value = (value >> 4) * 0x11;
  for (std::uint8_t& value : pair.low.values()) value = (value & 0x0F) * 0x11;
  return pair;
}

}  // namespace akin
