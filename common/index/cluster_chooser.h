#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "common/core/matrix.h"

namespace akin {

/// Ranks an index's clusters for a query, by their centroids in 8 bits. Private to this folder.
class ClusterChooser {
 public:
  explicit ClusterChooser(const Matrix& centroids);

  /// The nearest clusters, best first and at least one, until their weights add up to `wanted`.
  /// All together weigh at most `total`.
  std::vector<std::uint32_t> choose(std::span<const float> query, std::size_t wanted,
                                    std::size_t total,
                                    const std::function<std::size_t(std::size_t)>& weight_of) const;

 private:
  std::vector<float> lows_;
  std::vector<float> ranges_;
  std::vector<std::uint8_t> codes_;
  std::vector<std::int64_t> clusters_;
};

}  // namespace akin
