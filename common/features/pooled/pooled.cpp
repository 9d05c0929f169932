#include "common/features/pooled/pooled.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/dsp/statistics.h"
#include "common/features/frames/frames.h"
#include "common/features/harmony/key.h"
#include "common/features/harmony/notes.h"
#include "common/features/pooled/mfcc.h"
#include "common/features/pooled/motion_blocks.h"
#include "common/features/pooled/segment.h"
#include "common/features/pooled/timbre_blocks.h"
#include "common/features/pooled/tonal_blocks.h"
#include "common/features/rhythm/rhythm.h"

namespace akin {
namespace {

struct Summary {
  const char* name;
  BlockValues (*summarise)(const Segment&);
};

constexpr std::array summaries = {
    Summary{"mfcc", mfcc_means},
    Summary{"mfcc_covariance", mfcc_covariance},
    Summary{"texture", texture_levels},
    Summary{"texture_covariance", texture_covariance},
    Summary{"texture_change", texture_change},
    Summary{"dynamics", dynamics},
    Summary{"modulation", modulation},
    Summary{"pulse", pulse},
    Summary{"chroma", chroma_means},
    Summary{chords_block, chord_character},
    Summary{"sustain", sustain},
    Summary{"intonation", intonation},
};

/// Stands in for the tempo of sound with no pulse: slower than any that is found.
constexpr float no_tempo_bpm = 30;

constexpr std::size_t classic_mfcc_count = 13;

}  // namespace

Pooled pool_standard(const Frames& frames, const Notes& notes, const Rhythm& rhythm,
                     const std::optional<Key>& key) {
  const int tonic = key ? key->tonic : 0;
  const std::size_t steps = frames.contrast.rows();
  const std::size_t per_half = (steps + 2 * max_segment_steps - 1) / (2 * max_segment_steps);
  const std::size_t count = 2 * per_half;

  std::array<BlockValues, summaries.size()> means;
  std::array<BlockValues, summaries.size()> half_differences;
  for (std::size_t index = 0; index < count; ++index) {
    const std::size_t first = index * steps / count;
    const Segment segment(frames, notes, tonic, first, (index + 1) * steps / count - first);
    for (std::size_t block = 0; block < summaries.size(); ++block) {
      const BlockValues values = summaries[block].summarise(segment);
      means[block].resize(values.size());
      half_differences[block].resize(values.size());
      add_scaled(means[block], values, 1.0F / count);
      add_scaled(half_differences[block], values, (index < per_half ? 1.0F : -1.0F) / per_half);
    }
  }

  Pooled pooled;
  for (std::size_t block = 0; block < summaries.size(); ++block) {
    pooled[summaries[block].name] = {to_half(means[block]), to_half(half_differences[block])};
  }
  pooled["tempo"].values =
      to_half(std::array{std::log2(std::max(rhythm.tempo_bpm, no_tempo_bpm)),
                         std::log2(std::max(rhythm.second_tempo_bpm, no_tempo_bpm))});
  return pooled;
}

Pooled pool_classic(const Frames& frames, const Notes& notes, const Rhythm& rhythm,
                    const std::optional<Key>& /*key*/) {
  std::vector<float> root_power = frames.mean_power;
  for (float& value : root_power) value = std::sqrt(value);

  // The DCT is linear, so the mean of the MFCCs is the MFCCs of the mean.
  Matrix mean_bands(1, mel_bands);
  std::array<float, mel_bands> bands;
  for (std::size_t frame = 0; frame < frames.bands.rows(); ++frame) {
    frames.bands.read_row(frame, bands);
    add_scaled(mean_bands.values(), bands, 1.0F / frames.bands.rows());
  }

  Pooled pooled;
  pooled[root_power_block].values = to_half(root_power);
  pooled["mfcc"].values = to_half(mfcc(mean_bands, classic_mfcc_count).values());
  pooled["chroma"].values = to_half(column_means(notes.chroma));
  pooled["tempo"].values = to_half(std::array{rhythm.tempo_bpm, rhythm.second_tempo_bpm});
  return pooled;
}

Bytes encode(const Pooled& pooled) {
  BlockWriter writer;
  for (const auto& [name, block] : pooled) {
    // The number of values, the values, and any half difference.
    std::vector<Half> data = {Half{static_cast<std::uint16_t>(block.values.size())}};
    data.append_range(block.values);
    data.append_range(block.half_difference);
    writer.add(name, data);
  }
  return std::move(writer).finish();
}

Pooled decode_pooled(ByteView bytes) {
  const BlockReader reader(bytes);
  Pooled pooled;
  for (const BlockReader::Block& stored : reader.blocks()) {
    const std::string_view name = stored.name;
    const std::vector<Half> data = reader.array<Half>(name);
    BlockReader::require(!data.empty() && data[0].bits < data.size(), name);
    const auto middle = data.begin() + 1 + data[0].bits;
    PooledBlock block{{data.begin() + 1, middle}, {middle, data.end()}};
    const bool sizes_agree =
        block.half_difference.empty() || block.half_difference.size() == block.values.size();
    BlockReader::require(
        sizes_agree && all_finite(block.values) && all_finite(block.half_difference), name);
    pooled.emplace(name, std::move(block));
  }
  return pooled;
}

}  // namespace akin
