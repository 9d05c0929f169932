#pragma once

#include <string>
#include <string_view>
#include <vector>

// Forms of UTF-8 text for comparing it as people would, from the strictest to the loosest.

namespace akin {

/// Trimmed, and the same in any case and any Unicode normalisation.
std::string folded(std::string_view text);

/// Folded, and without accents or strokes: "Røyksopp" is "royksopp".
std::string unaccented(std::string_view text);

/// The unaccented words of a name, which anything but a letter or a digit ends. Each character of a
/// script that is written without spaces, such as Chinese, is a word. "&" is the word "and".
std::vector<std::string> words_of_name(std::string_view name);

/// Those words run together, so that "AC/DC", "ac dc" and "ACDC" are one name. A name that has no
/// words, such as "!!!", is only folded.
std::string name_key(std::string_view name);

}  // namespace akin
