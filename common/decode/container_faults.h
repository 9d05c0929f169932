#pragma once

#include <cstdint>
#include <optional>

#include "common/audio/input.h"

// Faults in containers whose audio is sound, and which FFmpeg would refuse or cut short.

namespace akin {

/// Some cutting tools copy a Vorbis stream's headers into its first page of audio. Returns `input`
/// without that page, or nothing if it has no such page.
std::optional<Input> without_repeated_vorbis_headers(const Input& input);

/// `input` without the ID3v1, Lyrics3 and APE tags at its end. In most formats, FFmpeg takes some
/// of those for broken audio.
Input without_trailing_tags(const Input& input);

/// Whether a WAV file's samples go on past `data_end`, where its header says that they stop. A
/// recorder that loses power leaves such a file, as does a length that overflows 32 bits.
bool wav_samples_continue(const Input& input, std::int64_t data_end);

}  // namespace akin
