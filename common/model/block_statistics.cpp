#include "common/model/block_statistics.h"

#include "common/core/matrix.h"
#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/dsp/statistics.h"

namespace akin {

const PooledBlock& require_block(const Pooled& track, const std::string& name, std::size_t size) {
  const auto block = track.find(name);
  BlockReader::require(block != track.end() && block->second.values.size() == size, name);
  return block->second;
}

void read_block(const Pooled& track, const std::string& name, std::span<float> out) {
  to_float(require_block(track, name, out.size()).values, out);
  if (name == root_power_block) multiply(out, out, out);
}

BlockStatistics measure_block(std::span<const Pooled> tracks, const BlockStatistics& prior,
                              float prior_tracks) {
  std::vector<float> values(prior.means.size());
  Matrix rows(0, values.size());
  for (const Pooled& track : tracks) {
    read_block(track, prior.name, values);
    rows.append(values);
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

}  // namespace akin
