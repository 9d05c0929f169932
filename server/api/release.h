#pragma once

#include <string>

namespace akin {

/// Which release of akin this is, as "1.2.3".
std::string release();

}  // namespace akin
