#include "common/model/hubness.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/dsp/statistics.h"

namespace akin {
namespace {

/// More than an album's worth, so that a neighbourhood is a style and not one artist.
constexpr std::size_t neighbour_count = 20;

/// The weight of the neighbours' mean against the track's own vector. That mean is about half as
/// long, so the track still counts for more.
constexpr float neighbour_pull = 1.5F;

/// Half would even out hubs fully, but pushes outliers into every answer.
constexpr float hub_discount = 0.25F;

/// The usual mean cosine with the neighbours. Offsets count from it, to keep affinity near cosine.
constexpr float usual_closeness = 0.3F;

// A reference that is all but identical is the track itself, or another encoding of it. Its cosine
// counts for less from 0.93 on, and as the lowest of all from 0.99.
constexpr float copy_cosine = 0.96F;
constexpr float copy_fade_slope = 35;

struct Neighbour {
  float cosine = -1;
  std::size_t row = 0;
};

using Neighbours = std::array<Neighbour, neighbour_count>;

/// The nearest first.
Neighbours nearest(std::span<const float> cosines) {
  Neighbours best;
  for (std::size_t row = 0; row < cosines.size(); ++row) {
    const float cosine = std::min(cosines[row], copy_fade_slope * (copy_cosine - cosines[row]));
    if (cosine <= best.back().cosine) continue;
    std::size_t place = best.size() - 1;
    for (; place > 0 && best[place - 1].cosine < cosine; --place) best[place] = best[place - 1];
    best[place] = {cosine, row};
  }
  return best;
}

}  // namespace

std::vector<float> reduce_hubness(const Matrix& references, Matrix& vectors) {
  std::vector<float> offsets(vectors.rows());
  if (references.empty()) return offsets;
  const Matrix cosines = row_products(vectors, references);
  for (std::size_t track = 0; track < vectors.rows(); ++track) {
    // Each neighbour counts by its margin over the last, so no vector jumps when two swap places.
    const Neighbours neighbours = nearest(cosines.row(track));
    const float last = neighbours.back().cosine;
    float margins = 0;
    for (const Neighbour& neighbour : neighbours) margins += neighbour.cosine - last;
    offsets[track] = hub_discount * (last + margins / neighbour_count - usual_closeness);
    if (margins == 0) continue;
    for (const auto& [cosine, row] : neighbours) {
      add_scaled(vectors.row(track), references.row(row),
                 neighbour_pull * (cosine - last) / margins);
    }
  }
  normalise_rows(vectors);
  return offsets;
}

}  // namespace akin
