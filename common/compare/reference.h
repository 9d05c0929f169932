#pragma once

#include <array>
#include <cstddef>
#include <string>

#include "common/compare/facets.h"

// How alike unrelated songs are, which is what gives a resemblance its meaning.

namespace akin {

/// The shares of unrelated pairs at which each facet's resemblance is recorded. The reference has
/// too few pieces to tell rarer ones apart.
inline constexpr std::array reference_shares = {1.0F,  0.9F,   0.8F,   0.7F,  0.6F,  0.5F,
                                                0.4F,  0.3F,   0.2F,   0.1F,  0.05F, 0.02F,
                                                0.01F, 0.005F, 0.002F, 0.001F};

/// Short songs are alike by chance more easily, so there are references for pieces cut to these
/// lengths in seconds, each against whole pieces and against others as short. The last is uncut.
inline constexpr std::array reference_lengths_seconds = {10.0, 25.0, 60.0, 180.0};

/// Measured on pairs of unrelated pieces by scripts/fit-reference.
struct Reference {
  double shorter_seconds = 0;  ///< These two are from `reference_lengths_seconds`.
  double longer_seconds = 0;
  std::size_t pieces = 0;
  std::size_t pairs = 0;

  /// For each facet, the resemblance that each of `reference_shares` of the pairs reach.
  std::array<std::array<float, reference_shares.size()>, all_facets.size()> thresholds{};

  /// The share of the pairs that are at least as alike as `value`: from 1 down to the last of
  /// `reference_shares`, which also stands for anything rarer.
  float share_as_close(Facet facet, float value) const;

  /// The set and its size, as a phrase: "3900 pairs of unrelated pieces, drawn from ...".
  std::string description() const;
};

/// The built-in reference whose lengths are nearest those of the songs' excerpts.
const Reference& reference_for(const Song& a, const Song& b);

}  // namespace akin
