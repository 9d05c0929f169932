#pragma once

#include <array>
#include <chrono>
#include <string>
#include <string_view>

#include "common/core/lazy.h"

namespace akin {

using TicketClock = std::chrono::system_clock;

constexpr std::chrono::hours ticket_life(24);

/// A browser's player cannot send a header, and a token must never be in a URL. A ticket may be: it
/// opens one track's audio for a day. It is signed with a key made from a token, so every server
/// that has that token honours it, and changing the token ends it. Thread-safe.
class TicketSigner {
 public:
  explicit TicketSigner(std::string token) : token_(std::move(token)) {}

  /// Letters, digits and a dot.
  std::string issue(const std::string& track_id,
                    TicketClock::time_point now = TicketClock::now()) const;
  bool honours(std::string_view ticket, const std::string& track_id,
               TicketClock::time_point now = TicketClock::now()) const;

 private:
  using Digest = std::array<unsigned char, 32>;

  std::string ticket_until(std::int64_t expiry_seconds, const std::string& track_id) const;
  Digest make_key() const;

  std::string token_;
  Lazy<Digest> key_;
};

}  // namespace akin
