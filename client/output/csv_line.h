#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace akin {

/// One record of RFC 4180 CSV, with its newline. A cell that a spreadsheet would run as a formula
/// gets an apostrophe before it. A negative number does not.
std::string csv_line(std::initializer_list<std::string_view> cells);

}  // namespace akin
