#include "common/features/frames/pitch_spectrum.h"

#include <cmath>
#include <cstdint>

#include "common/features/frames/frames.h"

namespace akin {
namespace {

constexpr float bin_hz = static_cast<float>(sample_rate_hz) / window_samples;
constexpr float concert_a_hz = 440;
constexpr int concert_a_note = 69;

// The STFT bins that the notes cover.
constexpr std::size_t first_bin = 5;
constexpr std::size_t end_bin = 380;

/// Where a frequency falls among the pitch bins.
float pitch_position(float hz) {
  const float note = concert_a_note + 12 * std::log2(hz / concert_a_hz);
  return (note - lowest_note) * bins_per_note + 1;
}

}  // namespace

std::array<float, pitch_bins> pitch_spectrum(std::span<const float> power,
                                             std::span<const float> power_db) {
  // Peaks fall at random, so they are listed without a branch to mispredict.
  std::array<std::uint16_t, end_bin> peaks;
  std::size_t peak_count = 0;
  for (std::size_t bin = first_bin; bin < end_bin; ++bin) {
    peaks[peak_count] = bin;
    peak_count += static_cast<int>(power_db[bin] > power_db[bin - 1]) &
                  static_cast<int>(power_db[bin] >= power_db[bin + 1]);
  }

  std::array<float, pitch_bins> pitch{};
  for (const std::size_t bin : std::span(peaks).first(peak_count)) {
    // The top of the parabola through the peak and its neighbours.
    const float rise = power_db[bin] - power_db[bin - 1];
    const float fall = power_db[bin] - power_db[bin + 1];
    const float position = pitch_position((bin + 0.5F * (rise - fall) / (rise + fall)) * bin_hz);
    if (position < 0 || position >= pitch_bins - 1) continue;
    const int below = static_cast<int>(position);
    const float share_above = position - below;
    const float magnitude = std::sqrt(power[bin]);
    pitch[below] += magnitude * (1 - share_above);
    pitch[below + 1] += magnitude * share_above;
  }
  return pitch;
}

}  // namespace akin
