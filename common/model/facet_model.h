#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "common/model/scaling.h"

namespace akin {

/// One aspect of how a track sounds.
enum class SoundFacet : std::uint8_t { timbre, rhythm, harmony };
constexpr std::array sound_facets = {SoundFacet::timbre, SoundFacet::rhythm, SoundFacet::harmony};

/// Maps pooled fingerprints of the standard kind to a short vector of unit length for each facet.
/// It is immutable and thread-safe. See docs/methods/sound.md.
class FacetModel {
 public:
  /// So few that a million tracks can be scored one by one, with no index.
  static constexpr std::size_t dimensions = 24;

  /// Fits on distinct recordings, of which there may be none.
  static FacetModel fit(std::span<const Pooled> sample);

  /// Throws `corrupt`.
  static FacetModel decode(ByteView bytes);
  Bytes encode() const;

  Embeddings embed(SoundFacet facet, std::span<const Pooled> tracks) const;

 private:
  struct Projection {
    Scaling scaling;
    Matrix components;
  };

  std::vector<Projection> projections_;  // For each facet.
};

}  // namespace akin
