#include "common/model/scaling.h"

#include <algorithm>
#include <cmath>

#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/dsp/statistics.h"

namespace akin {
namespace {

const PooledBlock* find_block(const Pooled& track, const std::string& name, std::size_t size) {
  const auto block = track.find(name);
  return block != track.end() && block->second.values.size() == size ? &block->second : nullptr;
}

}  // namespace

BlockStatistics measure_block(const std::string& name, std::size_t size,
                              std::span<const Pooled> tracks) {
  Matrix rows(0, size);
  for (const Pooled& track : tracks) {
    if (const PooledBlock* block = find_block(track, name, size))
      rows.append(to_float(block->values));
  }
  BlockStatistics statistics{name, column_means(rows), column_mean_squares(centred(rows))};
  for (float& value : statistics.deviations) value = std::sqrt(value);
  return statistics;
}

Scaling Scaling::fit(FingerprintKind, std::span<const Pooled> sample) {
  Scaling scaling;
  if (sample.empty()) return scaling;
  for (const auto& [name, block] : sample.front()) {
    auto [_, means, gains] = measure_block(name, block.values.size(), sample);
    const float spread = std::sqrt(dot(gains, gains) * sample.front().size());
    std::ranges::fill(gains, spread > 0 ? 1 / spread : 1);
    scaling.blocks_.push_back({name, means, gains});
  }
  return scaling;
}

Scaling Scaling::decode(FingerprintKind, ByteView bytes) {
  const BlockReader reader(bytes);
  Scaling scaling;
  for (const auto& [name, data] : reader.blocks()) {
    const BlockReader parts(data);
    Block block{std::string(name), parts.array<float>("means"), parts.array<float>("gains")};
    BlockReader::require(block.means.size() == block.gains.size(), name);
    scaling.blocks_.push_back(std::move(block));
  }
  return scaling;
}

Bytes Scaling::encode() const {
  BlockWriter writer;
  for (const Block& block : blocks_) {
    BlockWriter parts;
    parts.add("means", block.means);
    parts.add("gains", block.gains);
    writer.add(block.name, std::move(parts).finish());
  }
  return std::move(writer).finish();
}

std::size_t Scaling::columns() const {
  std::size_t count = 0;
  for (const Block& block : blocks_) count += block.means.size();
  return std::max<std::size_t>(count, 1);
}

Matrix Scaling::values(std::span<const Pooled> tracks) const {
  Matrix rows(tracks.size(), columns());
  for (std::size_t track = 0; track < tracks.size(); ++track) {
    std::span<float> rest = rows.row(track);
    for (const auto& [name, means, gains] : blocks_) {
      const std::span<float> out = rest.first(means.size());
      rest = rest.subspan(means.size());
      if (const PooledBlock* block = find_block(tracks[track], name, means.size())) {
        to_float(block->values, out);
        add_scaled(out, means, -1);
        multiply(out, gains, out);
      }
    }
  }
  return rows;
}

Matrix Scaling::half_differences(std::span<const Pooled> tracks) const {
  return {tracks.size(), columns()};
}

}  // namespace akin
