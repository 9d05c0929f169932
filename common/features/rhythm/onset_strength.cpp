#include "common/features/rhythm/onset_strength.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <span>

#include "common/dsp/kernels.h"

namespace akin {
namespace {

using Bands = std::array<float, mel_bands>;

constexpr std::size_t bands_per_register = mel_bands / onset_registers;
static_assert(bands_per_register * onset_registers == mel_bands);

/// What lies this far under the track's level is masked, and its changes are not heard.
constexpr float audible_range_db = 50;

/// A rise counts from just under the band's recent level. Counted from further down, a soft
/// off-beat after a gap would outweigh a loud beat.
constexpr float masking_margin_db = 3;

/// The recent level is a mean over about two beats.
constexpr auto memory_frames = static_cast<std::size_t>(frames_per_second);

/// Bass marks the beat and cymbals often the off-beat, so a register's weight halves this far up.
constexpr float half_weight_register = 2.5F;

Bands audible_bands(const Frames& frames, std::size_t frame) {
  Bands bands;
  frames.bands.read_row(frame, bands);
  const float floor_db = frames.level_db - audible_range_db;
  for (float& band : bands) band = std::max(band, floor_db);
  return bands;
}

Bands opening_level(const Frames& frames) {
  const std::size_t count = std::min(memory_frames, frames.bands.rows());
  Bands level{};
  for (std::size_t frame = 0; frame < count; ++frame) {
    add_scaled(level, audible_bands(frames, frame), 1.0F / count);
  }
  return level;
}

Matrix rises_by_register(const Frames& frames) {
  Matrix rises(onset_registers, frames.bands.rows());
  Bands recent = opening_level(frames);
  Bands before = audible_bands(frames, 0);
  for (std::size_t frame = 1; frame < rises.columns(); ++frame) {
    const Bands now = audible_bands(frames, frame);
    Bands rise;
    for (std::size_t band = 0; band < mel_bands; ++band) {
      recent[band] += (now[band] - recent[band]) * (1.0F / memory_frames);
      const float from = std::max(before[band], recent[band] - masking_margin_db);
      rise[band] = std::max(now[band], from) - from;
    }
    for (std::size_t row = 0; row < onset_registers; ++row) {
      const auto own = std::span(rise).subspan(row * bands_per_register, bands_per_register);
      rises(row, frame) = std::reduce(own.begin(), own.end()) * (1.0F / bands_per_register);
    }
    before = now;
  }
  return rises;
}

std::vector<float> weighted_mean(const Matrix& by_register) {
  std::array<float, onset_registers> weights;
  for (std::size_t row = 0; row < onset_registers; ++row) {
    weights[row] = 1 / (1 + row / half_weight_register);
  }
  std::vector<float> mean(by_register.columns());
  for (std::size_t row = 0; row < onset_registers; ++row) {
    add_scaled(mean, by_register.row(row), weights[row] / sum(weights));
  }
  return mean;
}

/// Gives an onset the same height whether it falls on a frame or between two.
std::vector<float> smoothed(std::span<const float> values) {
  std::vector<float> result(values.size());
  add_scaled(result, values, 0.5F);
  add_scaled(std::span(result).subspan(1), values.first(values.size() - 1), 0.25F);
  add_scaled(std::span(result).first(values.size() - 1), values.subspan(1), 0.25F);
  return result;
}

}  // namespace

OnsetStrength find_onset_strength(const Frames& frames) {
  OnsetStrength onsets;
  onsets.by_register = rises_by_register(frames);
  onsets.overall = smoothed(weighted_mean(onsets.by_register));
  return onsets;
}

}  // namespace akin
