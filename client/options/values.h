#pragma once

#include <string>
#include <string_view>
#include <utility>

// Reading the values of options.

namespace akin {

/// Splits NAME=VALUE, which was given to `option`.
std::pair<std::string, std::string> split_assignment(const std::string& option,
                                                     const std::string& text);

/// Throws `invalid_argument`, naming `option`.
double to_number(const std::string& option, std::string_view text);

}  // namespace akin
