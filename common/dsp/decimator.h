#pragma once

#include <span>
#include <vector>

namespace akin {

/// Halves a stream's sample rate with a half-band filter, without shifting it in time. It is flat
/// up to 0.227 of the input rate (10 kHz at 44.1 kHz), and keeps aliases there 60 dB down.
class Decimator {
 public:
  Decimator();

  /// Returns the output that `samples` completes, valid until the next call.
  std::span<const float> push(std::span<const float> samples);

  /// Ends the stream, and returns the rest of the output.
  std::span<const float> finish();

 private:
  std::vector<float> pending_;
  std::vector<float> odd_;
  std::vector<float> output_;
};

}  // namespace akin
