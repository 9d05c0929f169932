#include "common/model/outliers.h"

#include <algorithm>
#include <cmath>

#include "common/dsp/linear_algebra.h"

namespace akin {
namespace {

constexpr std::size_t least_sample = 10;

/// Lengths up to this multiple of the usual are ordinary. Less would also part unusual music, such
/// as a solo instrument, from its own album.
constexpr float ordinary_ratio = 1.55F;

/// A track's excess is the logarithm of its length over the ordinary, up to this.
constexpr float most_excess = 0.1F;

/// Two tracks lose this much affinity, times the square of the difference between their excesses.
constexpr float penalty = 40;

}  // namespace

float usual_length(std::vector<float> lengths) {
  if (lengths.size() < least_sample) return 0;
  const auto middle = lengths.begin() + lengths.size() / 2;
  std::ranges::nth_element(lengths, middle);
  return *middle;
}

Embeddings with_outliers_apart(const Embeddings& tracks, std::span<const float> lengths,
                               float usual) {
  Matrix component(lengths.size(), 1);
  std::vector<float> offsets = tracks.offsets;
  for (std::size_t row = 0; row < lengths.size(); ++row) {
    const float excess =
        std::clamp(std::log(lengths[row] / (ordinary_ratio * usual)), 0.0F, most_excess);
    component(row, 0) = std::sqrt(2 * penalty) * excess;
    offsets[row] += penalty * excess * excess;
  }
  return {side_by_side({component, tracks.vectors}), offsets};
}

}  // namespace akin
