#pragma once

#include <span>
#include <vector>

#include "common/decode/decoder.h"
#include "common/decode/downmix.h"
#include "common/decode/ffmpeg.h"
#include "common/dsp/decimator.h"

namespace akin {

/// Turns decoded frames of one sample format, rate and channel count into the analysis signal.
/// It mixes down first, so that only one channel is resampled, and halves the rate for as long as
/// it can, which costs a tenth of general resampling.
class MonoConverter {
 public:
  /// For frames like `first`. Throws `bad_audio` if they are past a limit.
  MonoConverter(const AVFrame& first, SampleSink sink);

  bool accepts(const AVFrame& frame) const;

  /// Returns the frame in mono at its own rate, valid until the next call.
  std::span<const float> push(const AVFrame& frame);

  /// Sends on what the filters still hold.
  void finish();

 private:
  std::span<const float* const> float_channels(const AVFrame& frame);
  void reduce_rate(std::span<const float> samples, std::size_t first_decimator);
  void resample(const float* samples, int count);

  int format_;
  int rate_hz_;
  int channels_;
  SampleSink sink_;

  Owned<SwrContext> to_float_;  // Null when frames are planar floats already.
  std::vector<float> planar_;
  std::vector<float*> planes_;
  Downmix downmix_;
  std::vector<Decimator> decimators_;
  Owned<SwrContext> resampler_;  // Null when halving reaches the analysis rate.
  std::vector<float> resampled_;
};

}  // namespace akin
