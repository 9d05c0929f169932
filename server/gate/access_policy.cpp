#include "server/gate/access_policy.h"

#include <openssl/crypto.h>

#include "common/core/text.h"

namespace akin {
namespace {

constexpr std::string_view scheme = "bearer ";

}  // namespace

bool matches_secret(std::string_view offered, std::string_view secret) {
  return !secret.empty() && offered.size() == secret.size() &&
         CRYPTO_memcmp(offered.data(), secret.data(), secret.size()) == 0;
}

Access AccessPolicy::access_for(std::string_view authorization) const {
  if (is_open()) return Access::write;
  if (authorization.empty() && allow_anonymous) return Access::anonymous;
  if (ascii_lower(authorization.substr(0, scheme.size())) != scheme) {
    throw Error(Error::Kind::unauthenticated,
                "authorization: send 'Bearer' and a token (akin reads it from AKIN_TOKEN)");
  }
  const std::string_view offered = trim(authorization.substr(scheme.size()));
  if (matches_secret(offered, token)) return Access::write;
  if (matches_secret(offered, read_token)) return Access::read;
  throw Error(Error::Kind::unauthenticated, "authorization: the token is wrong");
}

}  // namespace akin
