#include "common/core/error.h"

#include <cerrno>
#include <system_error>

namespace akin {

void throw_errno(const std::string& action) {
  const int code = errno;
  throw Error(code == ENOENT ? Error::Kind::not_found : Error::Kind::unavailable,
              action + ": " + std::generic_category().message(code));
}

}  // namespace akin
