#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "common/core/blocks.h"
#include "common/core/matrix.h"
#include "common/features/pooled.h"

namespace akin {

/// Where one block's values lie over a collection of tracks.
struct BlockStatistics {
  std::string name;
  std::vector<float> means;
  std::vector<float> deviations;  ///< Root mean square, from `means`.
};

/// Lays fingerprints out as rows of one table: centred, and with each block given its weight.
/// Unknown blocks are ignored, and one that is missing, or of another size, counts as the mean.
class Scaling {
 public:
  static Scaling fit(FingerprintKind kind, std::span<const Pooled> sample);

  /// Throws `corrupt`.
  static Scaling decode(FingerprintKind kind, ByteView bytes);
  Bytes encode() const;

  std::size_t columns() const;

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

  std::vector<Block> blocks_;
};

/// Measures block `name`, over the tracks in which it has `size` values. With none, all is 0.
BlockStatistics measure_block(const std::string& name, std::size_t size,
                              std::span<const Pooled> tracks);

}  // namespace akin
