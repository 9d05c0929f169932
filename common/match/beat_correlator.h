#pragma once

#include <complex>
#include <cstddef>
#include <map>
#include <utility>
#include <vector>

#include "common/dsp/fft.h"
#include "common/features/harmony.h"
#include "common/match/passage.h"

namespace akin {

/// The highest peak of a cross-correlation.
struct BeatPeak {
  /// By how many of the correlation's own standard deviations the peak is higher than the highest
  /// of as many random values would be. It is 0 for a track with no beats.
  float prominence = 0;
  Passage passage;  ///< All that the two tracks overlap at the peak.
};

/// Cross-correlates one seed's beat-synchronous chroma with other tracks', at every lag and in all
/// 12 transpositions, after Ellis and Poliner, "Identifying 'cover songs' with chroma features and
/// dynamic programming beat tracking" (2007). Each object serves one thread at a time.
class BeatCorrelator {
 public:
  /// `seed` must outlive the correlator.
  explicit BeatCorrelator(const Harmony& seed) : seed_(&seed) {}

  BeatPeak correlate(const Harmony& other);

 private:
  using Spectrum = std::vector<std::complex<float>>;

  BeatPeak correlate_levels(const BeatChroma& seed_beats, const Harmony& other,
                            const BeatChroma& beats);

  const Harmony* seed_;
  std::map<std::size_t, RealFft> ffts_;                                         // By size.
  std::map<std::pair<const BeatChroma*, std::size_t>, Spectrum> seed_spectra_;  // By level, size.
};

}  // namespace akin
