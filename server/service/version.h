#pragma once

#include <string>

namespace akin {

/// The program's, as "1.2.3".
std::string version();

}  // namespace akin
