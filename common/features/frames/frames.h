#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "common/features/frames/frame_table.h"
#include "common/features/frames/stft.h"

// The first phase of analysis: one STFT over the stream, of which only small features are kept.

namespace akin {

constexpr std::size_t mel_bands = 48;

/// Pitch and contrast change slowly, so they are taken once a step: the mean of this many frames.
constexpr std::size_t frames_per_step = 4;
constexpr double steps_per_second = frames_per_second / frames_per_step;

/// What the stream leaves behind, without the silence at either end. Frame `i` is centred on
/// `start_seconds + i / frames_per_second`, and there are exactly `frames_per_step` to each step.
struct Frames {
  Frames();

  double start_seconds = 0;        ///< From the start of the file.
  std::size_t skipped_frames = 0;  ///< Silent ones at the start, which `on_spectrum` was shown.
  float level_db = 0;              ///< The mean power of a band, on the scale of `bands`.
  FrameTable bands;                ///< For each frame, the power in each mel band, in dB.
  FrameTable pitch;                ///< For each step, its `pitch_spectrum`.
  FrameTable contrast;             ///< For each step, its `spectral_contrast`.
  std::vector<float> mean_power;   ///< Of each STFT bin.
};

class FrameAnalyser {
 public:
  explicit FrameAnalyser(SpectrumSink on_spectrum = {});

  /// Takes the next mono samples, at `sample_rate_hz`.
  void push(std::span<const float> samples);

  /// Ends a stream that began at `start_seconds` in its file. Throws `bad_audio` if it holds less
  /// than a second of sound.
  Frames finish(double start_seconds) &&;

 private:
  void analyse_frame(std::span<const float> power);
  void analyse_step();
  void trim_silence();

  SpectrumSink on_spectrum_;
  std::size_t leading_samples_ = 0;  // Of silence, which were dropped.
  std::size_t taken_samples_ = 0;    // Since then.
  std::size_t sound_samples_ = 0;    // Of those, up to the last that was not silent.
  Stft stft_;
  std::vector<float> step_power_;
  float step_level_ = 0;
  std::vector<float> step_levels_;  // Each step's mean band power.
  Frames frames_;
};

}  // namespace akin
