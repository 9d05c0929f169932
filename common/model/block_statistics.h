#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "common/features/pooled/pooled.h"

namespace akin {

/// Where each value of one block lies over a collection of tracks.
struct BlockStatistics {
  std::string name;
  std::vector<float> means;
  std::vector<float> variances;
};

/// Block `name` of `track`. Throws `corrupt` unless it is there, with `size` values.
const PooledBlock& require_block(const Pooled& track, const std::string& name, std::size_t size);

/// Fills `out` with the quantities that block `name` stands for. Throws as `require_block` does.
void read_block(const Pooled& track, const std::string& name, std::span<float> out);

/// Measures the block that `prior` describes over `tracks`, as if `prior_tracks`
/// more had been drawn from `prior`. The two counts are not both 0.
BlockStatistics measure_block(std::span<const Pooled> tracks, const BlockStatistics& prior,
                              float prior_tracks);

}  // namespace akin
