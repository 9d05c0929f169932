#pragma once

#include <string>
#include <string_view>

namespace akin {

bool is_utf8(std::string_view text);

/// `text` with U+FFFD in place of each byte sequence that is not UTF-8.
std::string to_utf8(std::string_view text);

/// `text` without ASCII white space at either end.
std::string_view trim(std::string_view text);

std::string ascii_lower(std::string_view text);

}  // namespace akin
