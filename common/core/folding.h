#pragma once

#include <string>
#include <string_view>

namespace akin {

/// UTF-8 `text` in the form for comparing names: trimmed, and the same in any case and any Unicode
/// normalisation.
std::string folded(std::string_view text);

}  // namespace akin
