#pragma once

#include <array>
#include <cstddef>
#include <span>

namespace akin {

constexpr std::size_t contrast_bands = 6;

/// How far each octave band's peaks stand above its valleys, in dB: about 0 for noise, and tens
/// for clear tones. `power_db` is the spectrum `power` in decibels.
std::array<float, contrast_bands> spectral_contrast(std::span<const float> power,
                                                    std::span<const float> power_db);

}  // namespace akin
