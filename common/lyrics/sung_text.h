#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace akin {

/// A longer tag is cut short, and a longer file is not taken for lyrics.
constexpr std::size_t max_lyrics_bytes = 64 << 10;

/// The lines of plain or LRC `lyrics` that are sung, each trimmed and ended by a line feed. What is
/// in square brackets at the start of a line is left out: times, headers such as [ar:Name], and
/// marks such as [Chorus]. So are the times of single words, as in <01:02.50>.
std::string sung_text(std::string_view lyrics);

}  // namespace akin
