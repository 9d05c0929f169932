#include "server/gate/tickets.h"

#include <openssl/hmac.h>
#include <openssl/rand.h>
#include <openssl/sha.h>

#include <array>
#include <format>

#include "common/core/error.h"
#include "common/core/joined.h"
#include "common/core/text.h"
#include "server/gate/access_policy.h"

namespace akin {
namespace {

using Digest = std::array<unsigned char, SHA256_DIGEST_LENGTH>;

Digest random_key() {
  Digest key;
  if (RAND_bytes(key.data(), key.size()) != 1) {
    throw Error(Error::Kind::internal, "the system has no random numbers");
  }
  return key;
}

std::int64_t to_seconds(TicketClock::time_point time) {
  return std::chrono::floor<std::chrono::seconds>(time.time_since_epoch()).count();
}

std::string ticket_until(std::int64_t expiry_seconds, const std::string& track_id) {
  static const Digest key = random_key();
  const std::string terms = std::format("{} {}", expiry_seconds, track_id);
  Digest signature;
  if (HMAC(EVP_sha256(), key.data(), key.size(),
           reinterpret_cast<const unsigned char*>(terms.data()), terms.size(), signature.data(),
           nullptr) == nullptr) {
    throw Error(Error::Kind::internal, "cannot sign a ticket");
  }
  return std::format("{}.{}", expiry_seconds, joined(signature, "", "{:02x}"));
}

}  // namespace

std::string issue_ticket(const std::string& track_id, TicketClock::time_point now) {
  return ticket_until(to_seconds(now + ticket_life), track_id);
}

void check_ticket(std::string_view ticket, const std::string& track_id,
                  TicketClock::time_point now) {
  const auto expiry_seconds = parse_number<std::int64_t>(split_at(ticket, '.').first).value_or(0);
  if (!matches_secret(ticket, ticket_until(expiry_seconds, track_id)) ||
      expiry_seconds < to_seconds(now)) {
    throw Error(Error::Kind::forbidden,
                "ticket: it has expired, or is not for this track; GetPreviews gives a new one");
  }
}

}  // namespace akin
