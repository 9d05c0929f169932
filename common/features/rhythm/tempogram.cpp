#include "common/features/rhythm/tempogram.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "common/dsp/fft.h"
#include "common/dsp/kernels.h"
#include "common/features/frames/frames.h"

namespace akin {
namespace {

/// Long enough for two slow bars, and short enough that a band keeps its tempo.
constexpr std::size_t stretch_frames = 512;
constexpr std::size_t stretch_hop_frames = stretch_frames / 2;
constexpr std::size_t fft_size = 2 * stretch_frames;

/// A true beat also repeats bar after bar, where a syncopation of 3/4 or 3/2 beats does not.
constexpr int comb_teeth = 6;

// Slower changes are swells, and faster ones are flams and loose timing.
constexpr float slowest_pulse_hz = 0.7F;
constexpr float fastest_pulse_hz = 12;

using Spectrum = std::array<float, fft_size / 2 + 1>;

Spectrum pulse_band_gains() {
  Spectrum gains;
  for (std::size_t bin = 0; bin < gains.size(); ++bin) {
    const float hz = bin * frames_per_second / fft_size;
    const auto low_pass = [&](float edge_hz) { return std::exp(-hz * hz / (edge_hz * edge_hz)); };
    gains[bin] = low_pass(fastest_pulse_hz) - low_pass(slowest_pulse_hz);
  }
  return gains;
}

/// The magnitudes, not the powers, of the rates in `onsets`: that sharpens the autocorrelation's
/// peaks. They add up to 1, so that each register has one vote, or to 0 if nothing changes.
Spectrum pulse_spectrum(std::span<const float> onsets, RealFft& fft) {
  static const Spectrum gains = pulse_band_gains();
  const float mean = sum(onsets) / onsets.size();
  std::ranges::fill(fft.signal(), 0);
  std::ranges::transform(onsets, fft.signal().begin(), [&](float value) { return value - mean; });
  fft.forward();

  Spectrum magnitudes;
  squared_magnitude(fft.spectrum(), magnitudes);
  for (float& value : magnitudes) value = std::sqrt(value);
  multiply(magnitudes, gains, magnitudes);
  if (const float total = sum(magnitudes); total > 0) scale(magnitudes, 1 / total);
  return magnitudes;
}

/// The mean over registers, by lag in frames. It lives in `fft`.
std::span<const float> autocorrelation(const Matrix& onsets, std::size_t first, std::size_t count,
                                       RealFft& fft) {
  Spectrum mean{};
  for (std::size_t row = 0; row < onsets.rows(); ++row) {
    // Halved, because the inverse transform counts each rate twice.
    add_scaled(mean, pulse_spectrum(onsets.row(row).subspan(first, count), fft),
               0.5F / onsets.rows());
  }
  std::ranges::copy(mean, fft.spectrum().begin());
  fft.inverse();
  return fft.signal().first(stretch_frames);
}

float comb(std::span<const float> correlation, float period_frames) {
  float total = 0;
  for (int tooth = 1; tooth <= comb_teeth; ++tooth) {
    const float lag = tooth * period_frames;
    const int below = static_cast<int>(lag);
    total += correlation[below] + (lag - below) * (correlation[below + 1] - correlation[below]);
  }
  return total / comb_teeth;
}
static_assert(comb_teeth * 60 * frames_per_second / slowest_tempo_bpm < stretch_frames - 1);

}  // namespace

float bpm_of_bin(int bin) {
  return slowest_tempo_bpm * std::exp2(static_cast<float>(bin) / tempo_bins_per_octave);
}

float period_of_bin(int bin) { return 60 * frames_per_second / bpm_of_bin(bin); }

Tempogram find_tempogram(const Matrix& onsets) {
  std::array<float, tempo_bins> periods;
  for (int bin = 0; bin < tempo_bins; ++bin) periods[bin] = period_of_bin(bin);

  // Stretches are spread evenly, so that the last one ends with the track.
  const std::size_t length = std::min(stretch_frames, onsets.columns());
  const std::size_t last_start = onsets.columns() - length;
  const std::size_t hops = (last_start + stretch_hop_frames - 1) / stretch_hop_frames;

  Tempogram tempogram{Matrix(hops + 1, tempo_bins), {}};
  RealFft fft(fft_size);
  for (std::size_t stretch = 0; stretch <= hops; ++stretch) {
    const std::size_t first = stretch == 0 ? 0 : stretch * last_start / hops;
    const std::span<const float> correlation = autocorrelation(onsets, first, length, fft);
    std::ranges::transform(periods, tempogram.salience.row(stretch).begin(),
                           [&](float period) { return comb(correlation, period); });
    tempogram.centre_frames.push_back(first + length / 2);
  }
  return tempogram;
}

}  // namespace akin
