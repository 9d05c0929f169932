#pragma once

#include <optional>

#include "common/features/harmony/harmony.h"
#include "common/features/harmony/melody.h"

namespace akin {

/// What a track plays, apart from how it sounds.
struct Music {
  Harmony harmony;
  std::optional<Melody> melody;  ///< A fingerprint of format 1 has none.

  std::size_t slices() const { return harmony.chroma.rows(); }
  double length_seconds() const { return slices() * slice_seconds; }
};

}  // namespace akin
