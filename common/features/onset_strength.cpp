#include "common/features/onset_strength.h"

#include <algorithm>
#include <array>

namespace akin {
namespace {

/// What lies this far under the track's level is masked, and its changes are not heard.
constexpr float audible_range_db = 40;

}  // namespace

std::vector<float> onset_strength(const Frames& frames) {
  std::vector<float> strength(frames.bands.rows());
  std::array<float, mel_bands> before;
  std::array<float, mel_bands> now;
  frames.bands.read_row(0, before);
  for (std::size_t frame = 1; frame < strength.size(); ++frame) {
    frames.bands.read_row(frame, now);
    for (std::size_t band = 0; band < mel_bands; ++band) {
      const float from = std::max(before[band], frames.level_db - audible_range_db);
      strength[frame] += std::max(now[band] - from, 0.0F) / mel_bands;
    }
    before = now;
  }
  return strength;
}

}  // namespace akin
