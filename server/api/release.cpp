#include "server/api/release.h"

namespace akin {

std::string release() { return AKIN_RELEASE; }

}  // namespace akin
