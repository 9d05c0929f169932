#include "common/model/block_statistics.h"

#include "common/core/matrix.h"
#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/dsp/statistics.h"

namespace akin {

const PooledBlock* find_block(const Pooled& track, const std::string& name, std::size_t size) {
  const auto block = track.find(name);
  return block != track.end() && block->second.values.size() == size ? &block->second : nullptr;
}

bool read_block(const Pooled& track, const std::string& name, std::span<float> out) {
  const PooledBlock* block = find_block(track, name, out.size());
  if (block == nullptr) return false;
  to_float(block->values, out);
  if (name == root_power_block) multiply(out, out, out);
  return true;
}

BlockStatistics measure_block(std::span<const Pooled> tracks, const BlockStatistics& prior,
                              float prior_tracks) {
  std::vector<float> values(prior.means.size());
  Matrix rows(0, values.size());
  for (const Pooled& track : tracks) {
    if (read_block(track, prior.name, values)) rows.append(values);
  }

  // The mean and the variance of a mixture of the two.
  BlockStatistics statistics{prior.name, column_means(rows), column_variances(rows)};
  const float prior_share = prior_tracks / (prior_tracks + rows.rows());
  for (std::size_t i = 0; i < values.size(); ++i) {
    const float shift = prior.means[i] - statistics.means[i];
    statistics.means[i] += prior_share * shift;
    statistics.variances[i] =
        prior_share * prior.variances[i] +
        (1 - prior_share) * (statistics.variances[i] + prior_share * shift * shift);
  }
  return statistics;
}

const std::vector<BlockStatistics>& built_in_statistics(FingerprintKind kind) {
#include "common/model/built_in_statistics.inc"
  return kind == FingerprintKind::classic ? classic : standard;
}

}  // namespace akin
