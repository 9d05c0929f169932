#include "common/model/scaling.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>
#include <utility>

#include "common/core/error.h"
#include "common/dsp/kernels.h"
#include "common/model/block_statistics.h"

namespace akin {
namespace {

struct Role {
  std::string_view block;
  float weight;       ///< The block's spread over a catalogue, against the others'.
  bool standardised;  ///< If not, its values share one unit, and keep their proportions.
};

/// The covariances lead, since they tell instruments and ensembles apart best.
/// Chroma and tempo only tip a balance: songs of all kinds share a mode or a tempo.
constexpr std::array roles = {
    Role{"mfcc", 0.5F, false},           Role{"mfcc_covariance", 1.7F, false},
    Role{"texture", 0.9F, true},         Role{"texture_covariance", 1.5F, false},
    Role{"texture_change", 1.7F, false}, Role{"dynamics", 0.5F, true},
    Role{"modulation", 1.0F, true},      Role{"pulse", 0.7F, true},
    Role{"tempo", 0.2F, true},           Role{"chroma", 0.3F, true},
    Role{"harmony", 0.8F, true},         Role{"sustain", 0.7F, true},
    Role{"intonation", 0.7F, true},
};

/// The built-in statistics count for this many tracks: they come from one kind of music, so a
/// catalogue's own soon take over.
constexpr float built_in_tracks = 10;

/// The classic method has no prior. This trace of one only keeps variances above 0.
constexpr float negligible_tracks = 1e-6F;

/// Over 100 standard deviations. It keeps a freak track's vector within the range of 16 bits.
constexpr float largest_value = 4;

Role role_of(FingerprintKind kind, const BlockStatistics& block) {
  if (kind == FingerprintKind::classic) {
    return {block.name, std::sqrt(static_cast<float>(block.means.size())), true};
  }
  const auto* const role = std::ranges::find(roles, block.name, &Role::block);
  if (role == roles.end()) throw Error(Error::Kind::internal, block.name + " has no weight");
  return *role;
}

/// The gains that give a block a total variance of its weight squared.
std::vector<float> gains_for(const Role& role, std::span<const float> variances) {
  const float total = sum(variances);
  std::vector<float> gains;
  for (const float variance : variances) {
    gains.push_back(role.weight /
                    std::sqrt(role.standardised ? variance * variances.size() : total));
  }
  return gains;
}

}  // namespace

Scaling Scaling::fit(FingerprintKind kind, std::span<const Pooled> sample) {
  const bool as_published = kind == FingerprintKind::classic && sample.size() >= min_large_sample;
  Scaling scaling;
  float total_variance = 0;
  for (const BlockStatistics& prior : built_in_statistics(kind)) {
    const Role role = role_of(kind, prior);
    auto [name, means, variances] =
        measure_block(sample, prior, as_published ? negligible_tracks : built_in_tracks);
    scaling.blocks_.push_back({std::move(name), std::move(means), gains_for(role, variances)});
    total_variance += role.weight * role.weight;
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
    const BlockReader parts(data);
    Block block{std::string(name), parts.array<float>("means"), parts.array<float>("gains")};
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
  return count;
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
    if (read_block(track, block.name, out)) add_scaled(out, block.means, -1);
  });
}

Matrix Scaling::half_differences(std::span<const Pooled> tracks) const {
  return lay_out(tracks, [](const Pooled& track, const Block& block, std::span<float> out) {
    const PooledBlock* found = find_block(track, block.name, out.size());
    if (found != nullptr && found->half_difference.size() == out.size()) {
      to_float(found->half_difference, out);
    }
  });
}

}  // namespace akin
