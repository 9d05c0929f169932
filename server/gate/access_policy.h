#pragma once

#include <string>
#include <string_view>

#include "server/api/caller.h"

namespace akin {

/// Takes the same time wherever the two differ. Nothing matches an empty secret.
bool matches_secret(std::string_view offered, std::string_view secret);

/// Who may do what. With no token and no anonymous access, everyone may do anything.
struct AccessPolicy {
  std::string token;       ///< Gives write access.
  std::string read_token;  ///< Gives read access.
  bool allow_anonymous = false;

  bool is_open() const { return token.empty() && read_token.empty() && !allow_anonymous; }

  /// For the value of an `authorization` header, which may be empty. Throws `unauthenticated`.
  Access access_for(std::string_view authorization) const;
};

}  // namespace akin
