#pragma once

#include <string>
#include <string_view>

namespace akin {

/// `path` for a URL (RFC 3986): every byte but a slash or an unreserved character becomes %XX.
std::string percent_encoded(std::string_view path);

}  // namespace akin
