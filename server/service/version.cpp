#include "server/service/version.h"

namespace akin {

std::string version() { return AKIN_VERSION; }

}  // namespace akin
