#pragma once

#include <array>
#include <complex>
#include <cstddef>
#include <map>
#include <vector>

#include "common/dsp/circle_fft.h"
#include "common/dsp/local_aligner.h"
#include "common/features/harmony/harmony.h"
#include "common/match/passage.h"

namespace akin {

/// The highest peak of a cross-correlation.
struct BeatPeak {
  /// By how many of the correlation's own standard deviations the peak is higher than the highest
  /// of as many random values would be. It is never negative, and 0 for a track with no beats.
  float prominence = 0;
  Passage passage;  ///< All that the two tracks overlap at the peak, if it has any prominence.
  std::vector<Cell> path;  ///< The slices that it pairs: `a` in the seed, `b` in the other.
};

/// Cross-correlates one seed's beat-synchronous chroma with other tracks', at every lag and in all
/// 12 transpositions, after Ellis and Poliner, "Identifying 'cover songs' with chroma features and
/// dynamic programming beat tracking" (2007). Each object serves one thread at a time.
class BeatCorrelator {
 public:
  /// `seed` must outlive the correlator.
  explicit BeatCorrelator(const Harmony& seed);

  BeatPeak correlate(const Harmony& other);

 private:
  using Spectrum = std::vector<std::complex<float>>;

  /// One of the seed's metrical levels.
  struct Level {
    BeatChroma beats;
    std::map<std::size_t, Spectrum> spectra;  ///< By size, each made on first use.
  };

  BeatPeak correlate_levels(Level& level, const Harmony& other, const BeatChroma& beats);

  const Harmony* seed_;
  std::array<Level, 3> levels_;
  std::map<std::size_t, CircleFft> ffts_;  // By size.
};

}  // namespace akin
