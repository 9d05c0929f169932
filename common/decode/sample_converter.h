#pragma once

#include <span>

#include "common/decode/ffmpeg.h"

namespace akin {

struct SampleForm {
  int channels;
  int format;  ///< An `AVSampleFormat`.
  int rate_hz;
  bool operator==(const SampleForm&) const = default;
};

/// `weights` has a row for each channel that comes out, or is empty to mix as FFmpeg does. Throws
/// `bad_audio`.
Owned<SwrContext> make_converter(const SampleForm& from, const SampleForm& to,
                                 std::span<const double> weights = {});

}  // namespace akin
