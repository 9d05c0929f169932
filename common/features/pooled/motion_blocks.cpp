#include "common/features/pooled/motion_blocks.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "common/dsp/fft.h"
#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/dsp/statistics.h"
#include "common/features/frames/frames.h"
#include "common/features/pooled/mfcc.h"

namespace akin {
namespace {

/// Frames two apart overlap by only half, so their difference shows attacks.
constexpr std::size_t attack_lag_frames = 2;

/// Loudness is summed over bands about as wide as a third of an octave.
constexpr std::size_t loudness_bands = 16;
constexpr float inaudible_change_db = 0.05F;

/// The MFCCs from each of these up to the next make one scale of detail.
constexpr std::array<std::size_t, 9> detail_edges = {0, 1, 2, 4, 7, 11, 16, 23, 32};

// From the length of a bar to the roughness of a roll.
constexpr std::size_t rate_count = 9;
constexpr double slowest_rate_hz = 0.4;
constexpr double fastest_rate_hz = 16;

/// The power, in dB² a frame, under which a series counts as still.
constexpr float still_power = 0.01F;

constexpr std::size_t pulse_registers = 4;
constexpr std::size_t shortest_lag_frames = 4;
constexpr std::size_t longest_lag_frames = 128;

constexpr std::size_t fft_size = 1024;
constexpr std::size_t rate_bins = fft_size / 2 + 1;
static_assert(max_segment_steps * frames_per_step + longest_lag_frames <= fft_size);

/// A row for each column of `frames`: the power, for one frame, of its changes at each rate.
Matrix rate_spectra(const Matrix& frames, RealFft& fft) {
  const Matrix series = transposed(centred(frames));
  Matrix spectra(series.rows(), rate_bins);
  std::ranges::fill(fft.signal(), 0);
  for (std::size_t row = 0; row < series.rows(); ++row) {
    std::ranges::copy(series.row(row), fft.signal().begin());
    fft.forward();
    squared_magnitude(fft.spectrum(), spectra.row(row));
  }
  scale(spectra.values(), 1.0F / frames.rows());
  return spectra;
}

/// A row for each rate: a triangle on a logarithmic scale, whose weights add up to 1.
Matrix rate_weights() {
  const double spacing = std::log(fastest_rate_hz / slowest_rate_hz) / (rate_count - 1);
  Matrix weights(rate_count, rate_bins);
  for (std::size_t rate = 0; rate < rate_count; ++rate) {
    for (std::size_t bin = 1; bin < rate_bins; ++bin) {
      const double place = std::log(bin * frames_per_second / fft_size / slowest_rate_hz) / spacing;
      weights(rate, bin) = std::max(1 - std::abs(place - rate), 0.0);
    }
    scale(weights.row(rate), 1 / sum(weights.row(rate)));
  }
  return weights;
}

/// One column, with a row for each frame.
Matrix loudness_db(const Matrix& bands_db) {
  constexpr float nepers_per_decibel = std::numbers::ln10_v<float> / 10;
  Matrix power = merge_columns(bands_db, loudness_bands);
  for (float& value : power.values()) value = std::exp(nepers_per_decibel * value);
  Matrix loudness = merge_columns(power, 1);
  for (float& value : loudness.values()) value = std::log(value) / nepers_per_decibel;
  return loudness;
}

}  // namespace

BlockValues dynamics(const Segment& segment) {
  const Matrix loudness = loudness_db(segment.bands_db);
  BlockValues values =
      column_quantiles(loudness, std::array{0.02F, 0.1F, 0.3F, 0.7F, 0.9F, 0.98F, 0.5F});
  const float median = values.back();
  values.pop_back();
  for (float& value : values) value -= median;
  for (const float change : column_quantiles(row_differences(loudness, attack_lag_frames),
                                             std::array{0.02F, 0.15F, 0.85F, 0.98F})) {
    values.push_back(std::log(std::abs(change) + inaudible_change_db));
  }
  return values;
}

BlockValues modulation(const Segment& segment) {
  static const Matrix weights = rate_weights();
  RealFft fft(fft_size);
  const Matrix power =
      row_products(rate_spectra(mfcc(segment.bands_db, detail_edges.back()), fft), weights);
  BlockValues values;
  for (std::size_t detail = 0; detail + 1 < detail_edges.size(); ++detail) {
    const std::size_t count = detail_edges[detail + 1] - detail_edges[detail];
    for (const float mean : column_means(row_range(power, detail_edges[detail], count))) {
      values.push_back(std::log(mean + still_power));
    }
  }
  return values;
}

BlockValues pulse(const Segment& segment) {
  Matrix rises = row_differences(segment.bands_db, attack_lag_frames);
  for (float& value : rises.values()) value = std::max(value, 0.0F);
  RealFft fft(fft_size);
  const Matrix spectra = rate_spectra(merge_columns(rises, pulse_registers), fft);

  BlockValues values;
  for (std::size_t row = 0; row < pulse_registers; ++row) {
    std::ranges::copy(spectra.row(row), fft.spectrum().begin());
    fft.inverse();
    const std::span<float> correlation = fft.signal().first(longest_lag_frames);
    scale(correlation, 1 / (correlation[0] + still_power * fft_size));
    for (std::size_t lag = shortest_lag_frames; lag < longest_lag_frames; lag *= 2) {
      const std::span<const float> octave = correlation.subspan(lag, lag);
      const auto [lowest, highest] = std::ranges::minmax(octave);
      const float mean = sum(octave) / lag;
      const float variance = std::max(dot(octave, octave) / lag - mean * mean, 0.0F);
      values.insert(values.end(), {highest, lowest, std::sqrt(variance)});
    }
  }
  return values;
}

}  // namespace akin
