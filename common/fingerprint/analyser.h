#pragma once

#include <map>
#include <memory>
#include <span>

#include "common/features/frames/frames.h"
#include "common/fingerprint/analysis.h"

namespace akin {

/// The one path from a signal to a fingerprint: it runs every extractor over one stream.
class Analyser {
 public:
  explicit Analyser(const AnalysisSettings& settings, Outputs outputs = all_outputs());
  Analyser(const Analyser&) = delete;
  Analyser& operator=(const Analyser&) = delete;

  /// Takes the next mono samples, at `sample_rate_hz`.
  void push(std::span<const float> samples);

  /// Takes about the same samples at the file's own rate.
  void push_original(std::span<const float> samples, int rate_hz);

  /// Ends a stream that began at `start_seconds` in its file, and leaves the result's `audio`
  /// empty. Throws `bad_audio` if the stream holds less than a second of sound.
  Analysis finish(double start_seconds) &&;

 private:
  std::map<const Output*, std::unique_ptr<Extractor>> extractors_;
  FrameAnalyser frames_;
};

}  // namespace akin
