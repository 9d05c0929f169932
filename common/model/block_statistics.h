#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "common/features/pooled.h"

namespace akin {

/// Where each value of one block lies over a collection of tracks.
struct BlockStatistics {
  std::string name;
  std::vector<float> means;
  std::vector<float> variances;
};

/// Block `name` of `track`, or null if it is missing or has not `size` values.
const PooledBlock* find_block(const Pooled& track, const std::string& name, std::size_t size);

/// Fills `out` with the quantities that block `name` stands for, if `find_block` finds it.
bool read_block(const Pooled& track, const std::string& name, std::span<float> out);

/// Measures the block that `prior` describes over the tracks that have it, as if `prior_tracks`
/// more had been drawn from `prior`. The two counts are not both 0.
BlockStatistics measure_block(std::span<const Pooled> tracks, const BlockStatistics& prior,
                              float prior_tracks);

/// Every block of a `kind`, measured on freely licensed music by scripts/fit-scales.
const std::vector<BlockStatistics>& built_in_statistics(FingerprintKind kind);

}  // namespace akin
