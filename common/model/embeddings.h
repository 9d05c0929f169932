#pragma once

#include <vector>

#include "common/core/matrix.h"

namespace akin {

/// Tracks as points. The affinity of two is the inner product of their vectors, less both offsets.
struct Embeddings {
  Matrix vectors;              ///< A row for each track, its most telling components first.
  std::vector<float> offsets;  ///< How much to discount each track for being close to everything.

  float affinity(std::size_t a, std::size_t b) const;

  /// Overwrites the tracks from `first` on with `batch`.
  void place(std::size_t first, const Embeddings& batch);
};

}  // namespace akin
