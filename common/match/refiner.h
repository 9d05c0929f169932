#pragma once

#include <cstddef>
#include <optional>

#include "common/features/harmony/harmony.h"
#include "common/match/beat_correlator.h"
#include "common/match/passage.h"

namespace akin {

/// How many of the tracks that sound most like a seed are checked for the same music.
constexpr std::size_t refinement_depth = 50;

struct Refinement {
  /// The share of the gap between its score and 1 that the candidate gains: 0 unless the
  /// correlation's peak stands out from chance and is more than a shared loop, and
  /// nearly 1 for plainly the same music.
  float lift = 0;
  std::optional<Passage> passage;  ///< Where the peak is, if there is any lift.
  BeatPeak peak;
};

/// Cross-correlates one seed's beat-synchronous chroma with candidates', in all 12 transpositions.
/// A result depends on the two tracks alone. Each object serves one thread at a time.
class Refiner {
 public:
  /// `seed` must outlive the refiner.
  explicit Refiner(const Harmony& seed) : seed_(&seed), correlator_(seed) {}

  Refinement refine(const Harmony& candidate);

 private:
  const Harmony* seed_;
  BeatCorrelator correlator_;
};

}  // namespace akin
