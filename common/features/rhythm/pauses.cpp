#include "common/features/rhythm/pauses.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "common/dsp/kernels.h"
#include "common/dsp/statistics.h"

namespace akin {
namespace {

constexpr std::array depths_db = {6.0F, 12.0F, 24.0F};
constexpr std::array length_limits_seconds = {0.25, 2.0};
constexpr std::size_t length_classes = length_limits_seconds.size() + 1;
static_assert(depths_db.size() * length_classes == Pauses().size());

/// A loud passage is louder than this share of the track, which a few peaks do not move.
constexpr float loud_share = 0.9F;

/// One column, with a row for each frame.
Matrix levels_db(const FrameTable& bands) {
  Matrix levels(bands.rows(), 1);
  std::array<float, mel_bands> row;
  for (std::size_t frame = 0; frame < bands.rows(); ++frame) {
    bands.read_row(frame, row);
    from_decibels(row);
    levels(frame, 0) = 10 * std::log10(sum(row));
  }
  return levels;
}

}  // namespace

Pauses find_pauses(const Frames& frames) {
  const Matrix table = levels_db(frames.bands);
  const float loud_db = column_quantiles(table, std::array{loud_share}).front();
  const std::span<const float> levels = table.values();
  Pauses pauses{};
  for (std::size_t depth = 0; depth < depths_db.size(); ++depth) {
    const auto is_quiet = [&](float level) { return level < loud_db - depths_db[depth]; };
    for (auto end = levels.begin(); end != levels.end();) {
      const auto start = std::find_if(end, levels.end(), is_quiet);
      end = std::find_if_not(start, levels.end(), is_quiet);
      const float length = end - start;
      const std::size_t length_class = std::ranges::count_if(
          length_limits_seconds, [&](double limit) { return length > limit * frames_per_second; });
      pauses[depth * length_classes + length_class] += length / levels.size();
    }
  }
  return pauses;
}

}  // namespace akin
