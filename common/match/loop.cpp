#include "common/match/loop.h"

#include <algorithm>
#include <limits>

#include "common/dsp/kernels.h"
#include "common/dsp/statistics.h"
#include "common/match/profile.h"

namespace akin {
namespace {

// From one bar to a twelve-bar blues. What repeats more slowly is a verse.
constexpr std::size_t shortest_loop_slices = 4;
constexpr std::size_t longest_loop_slices = 70;

/// Tracks are alike through a loop if they stay this alike when one is moved by its length.
constexpr float loop_share = 0.75F;

/// They have one melody if this much of what changes from one round to the next is the same.
constexpr float shared_change = 0.2F;

/// The treble along one side of a path, moved down by `semitones`, less its mean.
Matrix treble_along(const Harmony& harmony, std::span<const Cell> path, std::size_t Cell::*side,
                    int semitones) {
  Matrix treble(path.size(), pitch_classes);
  for (std::size_t i = 0; i < path.size(); ++i) {
    transpose_down(unit_chroma(harmony.treble.row(path[i].*side)), semitones, treble.row(i));
  }
  return centred(std::move(treble));
}

/// The mean inner product of each row of `x` with the row `lag` later in `y`.
float likeness(const Matrix& x, const Matrix& y, std::size_t lag) {
  const auto later = y.values().subspan(lag * pitch_classes);
  return dot(x.values().first(later.size()), later) / (x.rows() - lag);
}

}  // namespace

bool share_only_a_loop(const Harmony& seed, const Harmony& other, std::span<const Cell> path,
                       int semitones) {
  if (path.size() < 2 * shortest_loop_slices) return false;
  const Matrix x = treble_along(seed, path, &Cell::a, 0);
  const Matrix y = treble_along(other, path, &Cell::b, semitones);
  std::size_t loop = 0;
  float moved = std::numeric_limits<float>::lowest();
  for (std::size_t lag = shortest_loop_slices;
       lag <= std::min(longest_loop_slices, path.size() / 2); ++lag) {
    if (const float mean = (likeness(x, y, lag) + likeness(y, x, lag)) / 2; mean > moved) {
      moved = mean;
      loop = lag;
    }
  }
  const float aligned = likeness(x, y, 0);
  const float change =
      (likeness(x, x, 0) - likeness(x, x, loop) + likeness(y, y, 0) - likeness(y, y, loop)) / 2;
  return moved > loop_share * aligned && aligned - moved < shared_change * change;
}

}  // namespace akin
