#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "common/core/blocks.h"
#include "common/core/matrix.h"
#include "common/features/pooled/pooled.h"
#include "common/model/fingerprint_kinds.h"

namespace akin {

/// A smaller sample than this cannot tell which directions matter, or where tracks crowd together.
constexpr std::size_t min_large_sample = 100;

/// Lays fingerprints out as rows of one table: centred, and with each block given its weight.
/// Unknown blocks are ignored, and one that is missing, or of another size, throws `corrupt`.
class Scaling {
 public:
  /// The smaller the sample, the nearer the result is to the built-in statistics.
  static Scaling fit(const KindRecipe& recipe, std::span<const Pooled> sample) {
    return fit(recipe, recipe.statistics, sample);
  }

  /// The same for only some of the recipe's `blocks`.
  static Scaling fit(const KindRecipe& recipe, std::span<const BlockStatistics> blocks,
                     std::span<const Pooled> sample);

  /// Throws `corrupt`.
  static Scaling decode(ByteView bytes);
  Bytes encode() const;

  std::size_t columns() const;

  /// What each column is multiplied by.
  std::vector<float> gains() const;

  /// A row for each track. Over the sample, a row's mean square length is about 1.
  Matrix values(std::span<const Pooled> tracks) const;

  /// A row for each track, on the same scale as `values`.
  Matrix half_differences(std::span<const Pooled> tracks) const;

 private:
  struct Block {
    std::string name;
    std::vector<float> means;
    std::vector<float> gains;
  };

  /// A table of zeros, after `fill(track, block, out)` has been called for each place in it.
  template <typename Fill>
  Matrix lay_out(std::span<const Pooled> tracks, const Fill& fill) const;

  std::vector<Block> blocks_;
};

}  // namespace akin
