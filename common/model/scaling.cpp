#include "common/model/scaling.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>
#include <utility>

#include "common/dsp/kernels.h"
#include "common/model/block_statistics.h"

namespace akin {
namespace {

/// Over 100 standard deviations. It keeps a freak track's vector within the range of 16 bits.
constexpr float largest_value = 4;

/// The gains that give a block a total variance of its spread squared.
std::vector<float> gains_for(const BlockWeight& weight, std::span<const float> variances) {
  const float total = sum(variances);
  std::vector<float> gains;
  for (const float variance : variances) {
    gains.push_back(weight.spread /
                    std::sqrt(weight.standardised ? variance * variances.size() : total));
  }
  return gains;
}

}  // namespace

Scaling Scaling::fit(const KindRecipe& recipe, std::span<const BlockStatistics> blocks,
                     std::span<const Pooled> sample) {
  Scaling scaling;
  float total_variance = 0;
  for (const BlockStatistics& prior : blocks) {
    const BlockWeight weight = recipe.weigh(prior);
    auto [name, means, variances] =
        measure_block(sample, prior, recipe.prior_tracks(sample.size()));
    scaling.blocks_.push_back({std::move(name), std::move(means), gains_for(weight, variances)});
    total_variance += weight.spread * weight.spread;
  }
  for (Block& block : scaling.blocks_) scale(block.gains, 1 / std::sqrt(total_variance));
  return scaling;
}

Scaling Scaling::decode(ByteView bytes) {
  const auto finite = [](std::span<const float> values) {
    return std::ranges::all_of(values, [](float value) { return std::isfinite(value); });
  };
  const BlockReader reader(bytes);
  Scaling scaling;
  for (const auto& [name, data] : reader.blocks()) {
    const BlockReader fields(data);
    Block block{std::string(name), fields.array<float>("means"), fields.array<float>("gains")};
    BlockReader::require(
        block.means.size() == block.gains.size() && finite(block.means) && finite(block.gains),
        name);
    scaling.blocks_.push_back(std::move(block));
  }
  return scaling;
}

Bytes Scaling::encode() const {
  BlockWriter writer;
  for (const Block& block : blocks_) {
    BlockWriter fields;
    fields.add("means", block.means);
    fields.add("gains", block.gains);
    writer.add(block.name, std::move(fields).finish());
  }
  return std::move(writer).finish();
}

std::size_t Scaling::columns() const {
  std::size_t count = 0;
  for (const Block& block : blocks_) count += block.means.size();
  return count;
}

std::vector<float> Scaling::gains() const {
  std::vector<float> all;
  for (const Block& block : blocks_) all.append_range(block.gains);
  return all;
}

template <typename Fill>
Matrix Scaling::lay_out(std::span<const Pooled> tracks, const Fill& fill) const {
  Matrix rows(tracks.size(), columns());
  for (std::size_t track = 0; track < tracks.size(); ++track) {
    std::span<float> rest = rows.row(track);
    for (const Block& block : blocks_) {
      const std::span<float> out = rest.first(block.gains.size());
      fill(tracks[track], block, out);
      multiply(out, block.gains, out);
      rest = rest.subspan(out.size());
    }
  }
  for (float& value : rows.values()) value = std::clamp(value, -largest_value, largest_value);
  return rows;
}

Matrix Scaling::values(std::span<const Pooled> tracks) const {
  return lay_out(tracks, [](const Pooled& track, const Block& block, std::span<float> out) {
    read_block(track, block.name, out);
    add_scaled(out, block.means, -1);
  });
}

Matrix Scaling::half_differences(std::span<const Pooled> tracks) const {
  return lay_out(tracks, [](const Pooled& track, const Block& block, std::span<float> out) {
    const PooledBlock& found = require_block(track, block.name, out.size());
    if (!found.half_difference.empty()) to_float(found.half_difference, out);
  });
}

}  // namespace akin
