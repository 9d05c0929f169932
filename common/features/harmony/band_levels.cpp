#include "common/features/harmony/band_levels.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "common/dsp/kernels.h"
#include "common/features/frames/frames.h"

namespace akin {
namespace {

constexpr std::size_t first_mel_band = 5;
constexpr std::size_t mel_bands_per_band = 3;
constexpr float steps_per_db = 4;
constexpr float top_step = 255;

/// Each frame's power is shared between the two rows whose centres are nearest.
Matrix overlapping_powers(const FrameTable& mel, std::size_t frames_per_row) {
  Matrix power((mel.rows() + frames_per_row - 1) / frames_per_row, level_bands);
  for (std::size_t row = 0; row < power.rows(); ++row) {
    Matrix frames = mel.read(row * frames_per_row, frames_per_row);
    from_decibels(frames.values());
    for (std::size_t frame = 0; frame < frames.rows(); ++frame) {
      const float past_centre = (frame + 0.5F) / frames_per_row - 0.5F;
      const std::size_t neighbour =
          past_centre < 0 ? std::max<std::size_t>(row, 1) - 1 : std::min(row + 1, power.rows() - 1);
      for (std::size_t band = 0; band < level_bands; ++band) {
        const float* mel_powers = &frames(frame, first_mel_band + band * mel_bands_per_band);
        const float total = std::accumulate(mel_powers, mel_powers + mel_bands_per_band, 0.0F);
        power(row, band) += (1 - std::abs(past_centre)) * total;
        power(neighbour, band) += std::abs(past_centre) * total;
      }
    }
  }
  return power;
}

}  // namespace

Table<std::uint8_t> band_levels(const FrameTable& mel, std::size_t frames_per_row) {
  Matrix decibels = overlapping_powers(mel, frames_per_row);
  to_decibels(decibels.values(), std::numeric_limits<float>::min(), decibels.values());
  const float loudest = std::ranges::max(decibels.values());
  Table<std::uint8_t> levels(decibels.rows(), level_bands);
  std::ranges::transform(decibels.values(), levels.values().begin(), [&](float level_db) {
    return std::lrint(std::max(0.0F, top_step + steps_per_db * (level_db - loudest)));
  });
  return levels;
}

Matrix band_powers(const Table<std::uint8_t>& levels) {
  Matrix power(levels.rows(), levels.columns());
  std::ranges::transform(levels.values(), power.values().begin(),
                         [](float step) { return (step - top_step) / steps_per_db; });
  from_decibels(power.values());
  return power;
}

}  // namespace akin
