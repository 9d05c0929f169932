#include "server/gate/tickets.h"

#include <openssl/evp.h>
#include <openssl/hmac.h>

#include <format>

#include "common/core/error.h"
#include "common/core/joined.h"
#include "common/core/text.h"
#include "server/gate/access_policy.h"

namespace akin {
namespace {

/// Whoever sees a ticket could test guesses at the token against it. These make each guess slow.
constexpr int key_rounds = 100'000;
constexpr std::string_view key_salt = "akin audio tickets";

std::int64_t to_seconds(TicketClock::time_point time) {
  return std::chrono::floor<std::chrono::seconds>(time.time_since_epoch()).count();
}

const unsigned char* bytes_of(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

void require_signed(bool succeeded) {
  if (!succeeded) throw Error(Error::Kind::internal, "cannot sign a ticket");
}

}  // namespace

std::string TicketSigner::issue(const std::string& track_id, TicketClock::time_point now) const {
  return ticket_until(to_seconds(now + ticket_life), track_id);
}

bool TicketSigner::honours(std::string_view ticket, const std::string& track_id,
                           TicketClock::time_point now) const {
  const auto expiry_seconds = parse_number<std::int64_t>(split_at(ticket, '.').first).value_or(0);
  return matches_secret(ticket, ticket_until(expiry_seconds, track_id)) &&
         expiry_seconds >= to_seconds(now);
}

std::string TicketSigner::ticket_until(std::int64_t expiry_seconds,
                                       const std::string& track_id) const {
  const Digest& key = key_.get([this] { return make_key(); });
  const std::string terms = std::format("{} {}", expiry_seconds, track_id);
  Digest signature;
  require_signed(HMAC(EVP_sha256(), key.data(), key.size(), bytes_of(terms), terms.size(),
                      signature.data(), nullptr) != nullptr);
  return std::format("{}.{}", expiry_seconds, joined(signature, "", "{:02x}"));
}

TicketSigner::Digest TicketSigner::make_key() const {
  Digest key;
  require_signed(PKCS5_PBKDF2_HMAC(token_.data(), token_.size(), bytes_of(key_salt),
                                   key_salt.size(), key_rounds, EVP_sha256(), key.size(),
                                   key.data()) == 1);
  return key;
}

}  // namespace akin
