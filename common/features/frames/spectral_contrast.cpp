#include "common/features/frames/spectral_contrast.h"

#include <algorithm>
#include <cmath>

#include "common/dsp/kernels.h"

namespace akin {
namespace {

/// In STFT bins: 43 Hz, then octaves from 215 Hz to 7.1 kHz.
constexpr std::array<std::size_t, contrast_bands + 1> edges = {4, 20, 36, 84, 164, 324, 660};

}  // namespace

std::array<float, contrast_bands> spectral_contrast(std::span<const float> power,
                                                    std::span<const float> power_db) {
  // The arithmetic mean follows the peaks and the geometric mean the valleys, with no sorting.
  std::array<float, contrast_bands> contrast;
  for (std::size_t band = 0; band < contrast_bands; ++band) {
    const std::size_t width = edges[band + 1] - edges[band];
    const float peaks_db = 10 * std::log10(sum(power.subspan(edges[band], width)) / width);
    const float valleys_db = sum(power_db.subspan(edges[band], width)) / width;
    contrast[band] = std::max(peaks_db - valleys_db, 0.0F);
  }
  return contrast;
}

}  // namespace akin
