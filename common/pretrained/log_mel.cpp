#include "common/pretrained/log_mel.h"

#include <soxr.h>

#include <vector>

#include "common/core/error.h"
#include "common/dsp/kernels.h"
#include "common/features/frames/frames.h"

namespace akin {
namespace {

/// At most `limit` samples.
std::vector<float> resampled(std::span<const float> samples, double rate_hz, std::size_t limit) {
  std::vector<float> out(limit);
  std::size_t made = 0;
  // As librosa has it. The default of this call would lose the top tenth of the band.
  const soxr_quality_spec_t quality = soxr_quality_spec(SOXR_HQ, 0);
  if (const soxr_error_t failure =
          soxr_oneshot(sample_rate_hz, rate_hz, 1, samples.data(), samples.size(), nullptr,
                       out.data(), limit, &made, nullptr, &quality, nullptr)) {
    throw Error(Error::Kind::internal, std::string("cannot resample: ") + failure);
  }
  out.resize(made);
  return out;
}

}  // namespace

LogMel::LogMel(const MelSettings& settings)
    : settings_(settings),
      spectrum_(settings.fft_size),
      bands_(mel_weights(settings.bands, settings.sample_rate_hz / 2.0, settings.fft_size,
                         settings.sample_rate_hz)) {}

Matrix LogMel::of_window(std::span<const float> samples) {
  std::vector<float> window =
      resampled(samples, settings_.sample_rate_hz, settings_.window_samples());
  const std::size_t period = window.size();
  window.resize(settings_.window_samples());
  for (std::size_t i = period; i < window.size(); ++i) window[i] = window[i - period];
  return of_resampled(window);
}

Matrix LogMel::of_resampled(std::span<const float> samples) {
  Matrix mel(settings_.window_frames, settings_.bands);
  std::vector<float> power(settings_.fft_size / 2 + 1);
  for (std::size_t frame = 0; frame < mel.rows(); ++frame) {
    spectrum_.compute(samples.subspan(frame * settings_.hop, settings_.fft_size), power);
    bands_.apply(power, mel.row(frame));
  }
  for (float& value : mel.values()) value = 1 + settings_.gain * value;
  to_decibels(mel.values(), 1, mel.values());
  scale(mel.values(), 0.1F);
  return mel;
}

}  // namespace akin
