#pragma once

#include <functional>
#include <optional>
#include <span>

#include "common/audio/audio_info.h"
#include "common/audio/input.h"

namespace akin {

/// Reads packets and decodes none, at a small part of the cost of `decode`. Throws as that does.
AudioSummary summarise(const Input& input, Extent extent);

/// The file's own JPEG or PNG picture: its front cover, or else the first. Empty if it has none.
Bytes read_picture(const Input& input);

/// Receives the signal piece by piece. A piece is valid only during the call.
using SampleSink = std::function<void(std::span<const float>)>;

/// The same for mono samples at the rate that the file has, which is given too.
using OriginalSink = std::function<void(std::span<const float>, int)>;

/// Decodes all that can be decoded of `input`, or of its `excerpt`, to mono at `sample_rate_hz`.
/// Throws `bad_audio` if that is nothing or the file is past a limit, and passes on whatever the
/// input's reads and `sink` throw.
AudioInfo decode(const Input& input, const std::optional<Excerpt>& excerpt, const SampleSink& sink,
                 const OriginalSink& original = {});

}  // namespace akin
