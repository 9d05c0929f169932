#pragma once

#include <vector>

#include "common/features/harmony/harmony.h"
#include "common/match/profile.h"

namespace akin {

/// How the band levels of two tracks compare along an overlap. Two performances of the same notes
/// differ here, and so do two mixes of one performance.
struct LevelMatch {
  double lag = 0;       ///< By how many slices `b` is later than `a`.
  bool agrees = false;  ///< But for a gain, and what lossy coding does.

  /// But for a gain and a steady noise in each band. That also hides a little compression.
  bool agrees_under_noise = false;

  bool is_equalised = false;  ///< The bands' gains differ.

  struct Outlier {
    double seconds = 0;  ///< From the start of `a`.
    float decibels = 0;
  };
  std::vector<Outlier> outliers;  ///< The moments at which they differ far more than elsewhere.
};

/// For the slices of `a` in `range`, at whichever lag fits best, to a tenth of a slice and within
/// `reach_tenths` of `lag`.
LevelMatch match_levels(const Harmony& a, const Harmony& b, SliceRange range, double lag,
                        int reach_tenths);

}  // namespace akin
