#pragma once

#include <functional>
#include <string>

#include "common/core/error.h"

namespace akin {

/// Each level may do all that the one before it may.
enum class Access {
  anonymous,  ///< Asks, and sees no audio, paths or lyrics.
  read,
  write,
};

/// Throws `forbidden` for an anonymous caller. `what` is as in "audio".
inline void require_token(Access access, const std::string& what) {
  if (access == Access::anonymous) throw Error(Error::Kind::forbidden, what + " needs a token");
}

struct Caller {
  Access access = Access::write;

  /// Whether the caller has gone or its deadline has passed. Any thread may ask. Unset means never.
  std::function<bool()> has_given_up;

  /// For long work to call between its steps.
  void throw_if_given_up() const {
    if (has_given_up && has_given_up())
      throw Error(Error::Kind::cancelled, "the call was cancelled");
  }
};

}  // namespace akin
