#include "common/features/frames/frames.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "common/core/error.h"
#include "common/dsp/filter_bank.h"
#include "common/dsp/kernels.h"
#include "common/features/frames/pitch_spectrum.h"
#include "common/features/frames/spectral_contrast.h"

namespace akin {
namespace {

/// Resamplers roll off above this, each in its own way.
constexpr double top_band_hz = 10000;

/// -100 dB: below the rounding noise of 16-bit audio.
constexpr float power_floor = 1e-10F;

/// A step is silent under the power of 16-bit dither, or 60 dB under the loudest step.
constexpr float audible_level = 1e-6F;
constexpr float audible_share = 1e-6F;

/// Frames run from the first sample above 16-bit dither to the last, so that they are the same
/// however much silence surrounds the sound.
constexpr float hush = 1e-4F;

constexpr double min_sound_seconds = 1;

Error silent() { return {Error::Kind::bad_audio, "the audio is silent"}; }

}  // namespace

Frames::Frames()
    : bands(mel_bands), pitch(pitch_bins), contrast(contrast_bands), mean_power(spectrum_bins) {}

FrameAnalyser::FrameAnalyser(SpectrumSink on_spectrum)
    : on_spectrum_(std::move(on_spectrum)), step_power_(spectrum_bins) {}

void FrameAnalyser::push(std::span<const float> samples) {
  const auto is_sound = [](float sample) { return !(std::abs(sample) < hush); };
  if (sound_samples_ == 0) {
    const auto first = std::ranges::find_if(samples, is_sound);
    leading_samples_ += first - samples.begin();
    samples = {first, samples.end()};
  }
  const std::size_t to_last =
      samples.rend() - std::find_if(samples.rbegin(), samples.rend(), is_sound);
  if (to_last > 0) sound_samples_ = taken_samples_ + to_last;
  taken_samples_ += samples.size();

  stft_.push(samples, [this](std::span<const float> power) { analyse_frame(power); });
}

Frames FrameAnalyser::finish(double start_seconds) && {
  if (sound_samples_ == 0 && leading_samples_ > 0) throw silent();
  push(std::array<float, window_samples / 2>{});
  step_levels_.resize((sound_samples_ / hop_samples + 1) / frames_per_step);
  frames_.start_seconds = start_seconds + 1.0 * leading_samples_ / sample_rate_hz;
  trim_silence();
  scale(frames_.mean_power, 1.0F / frames_.pitch.rows());
  return std::move(frames_);
}

void FrameAnalyser::analyse_frame(std::span<const float> power) {
  static const FilterBank mel(mel_weights(mel_bands, top_band_hz, window_samples, sample_rate_hz));

  if (on_spectrum_) on_spectrum_(power);
  add_scaled(step_power_, power, 1.0F / frames_per_step);

  std::array<float, mel_bands> bands;
  mel.apply(power, bands);
  step_level_ += sum(bands) / (mel_bands * frames_per_step);
  to_decibels(bands, power_floor, bands);
  frames_.bands.append(bands);

  if (frames_.bands.rows() % frames_per_step == 0) analyse_step();
}

void FrameAnalyser::analyse_step() {
  if (!std::isfinite(step_level_)) {
    throw Error(Error::Kind::bad_audio, "the audio has samples far beyond full scale");
  }
  std::array<float, spectrum_bins> power_db;
  to_decibels(step_power_, power_floor, power_db);
  frames_.pitch.append(pitch_spectrum(step_power_, power_db));
  frames_.contrast.append(spectral_contrast(step_power_, power_db));
  add_scaled(frames_.mean_power, step_power_);
  step_levels_.push_back(std::exchange(step_level_, 0));
  std::ranges::fill(step_power_, 0);
}

void FrameAnalyser::trim_silence() {
  const auto too_short = [] {
    return Error(Error::Kind::bad_audio, "there is less than a second of sound");
  };
  if (step_levels_.empty()) throw too_short();
  const float threshold = std::max(audible_level, audible_share * std::ranges::max(step_levels_));
  const auto is_audible = [&](float level) { return level > threshold; };
  const auto begin = std::ranges::find_if(step_levels_, is_audible);
  if (begin == step_levels_.end()) throw silent();
  const auto end = std::find_if(step_levels_.rbegin(), step_levels_.rend(), is_audible).base();
  if (std::count_if(begin, end, is_audible) < min_sound_seconds * steps_per_second) {
    throw too_short();
  }

  const std::size_t first = begin - step_levels_.begin();
  const std::size_t count = end - begin;
  frames_.start_seconds += first / steps_per_second;
  frames_.skipped_frames = first * frames_per_step;
  frames_.level_db = 10 * std::log10(std::accumulate(begin, end, 0.0) / count);
  frames_.bands.keep(first * frames_per_step, count * frames_per_step);
  frames_.pitch.keep(first, count);
  frames_.contrast.keep(first, count);
}

}  // namespace akin
