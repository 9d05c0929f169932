#include "tests/support/signals.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

#include "common/dsp/kernels.h"

namespace akin::testing {

Signal sine(double hz, double seconds, float amplitude, int rate_hz) {
  Signal signal = silence(seconds, rate_hz);
  for (std::size_t i = 0; i < signal.size(); ++i) {
    signal[i] = amplitude * std::sin(2 * std::numbers::pi * hz * i / rate_hz);
  }
  return signal;
}

Signal noise(double seconds, unsigned seed, float amplitude, int rate_hz) {
  std::mt19937 random(seed);
  Signal signal = silence(seconds, rate_hz);
  for (float& sample : signal) sample = amplitude * (2.0 * random() / std::mt19937::max() - 1);
  return signal;
}

Signal silence(double seconds, int rate_hz) { return Signal(std::llround(seconds * rate_hz)); }

Signal joined(const std::vector<Signal>& parts) {
  Signal signal;
  for (const Signal& part : parts) signal.append_range(part);
  return signal;
}

void mix_into(Signal& signal, std::span<const float> part, double at_seconds) {
  const auto first =
      std::min<std::size_t>(std::llround(at_seconds * sample_rate_hz), signal.size());
  const std::size_t count = std::min(part.size(), signal.size() - first);
  add_scaled(std::span(signal).subspan(first, count), part.first(count));
}

double note_hz(double midi_note) { return 440 * std::exp2((midi_note - 69) / 12); }

float root_mean_square(std::span<const float> signal) {
  return std::sqrt(dot(signal, signal) / signal.size());
}

Frames frames_of(std::span<const float> signal) {
  FrameAnalyser analyser;
  analyser.push(signal);
  return std::move(analyser).finish(0);
}

}  // namespace akin::testing
