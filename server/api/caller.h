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

/// Throws `forbidden` if `access` is less than is `needed` for `what`, as in "audio".
inline void check_access(Access access, Access needed, const std::string& what) {
  if (access >= needed) return;
  throw Error(Error::Kind::forbidden,
              what + (needed == Access::write ? " needs the token for writing" : " needs a token"));
}

struct Caller {
  Access access = Access::write;

  /// Whether the caller has gone or its deadline has passed. Any thread may ask. Unset means never.
  std::function<bool()> has_given_up;
  /// Gives a ticket to a track's audio. Unset where no audio is served.
  std::function<std::string(const std::string& track_id)> issue_ticket;

  /// Told of each part of the answer that can be large, with its size on the wire. It throws if
  /// there is no room. Any thread may call it. Unset means that there is always room.
  std::function<void(std::size_t bytes)> make_room;

  /// For long work to call between its steps.
  void throw_if_given_up() const {
    if (has_given_up && has_given_up())
      throw Error(Error::Kind::cancelled, "the call was cancelled");
  }
};

}  // namespace akin
