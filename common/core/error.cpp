#include "common/core/error.h"

#include <cerrno>
#include <system_error>

namespace akin {

void throw_errno(const std::string& action) {
  const int code = errno;
  throw Error(code == ENOENT ? Error::Kind::not_found : Error::Kind::unavailable,
              action + ": " + std::generic_category().message(code));
}

bool is_damaged(const std::function<void()>& verify) {
  try {
    verify();
    return false;
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::corrupt) throw;
    return true;
  }
}

}  // namespace akin
