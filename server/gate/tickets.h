#pragma once

#include <chrono>
#include <string>
#include <string_view>

// A browser's player cannot send a header, and a token must never be in a URL. A ticket may be: it
// opens one track's audio for a day, and tells nothing of any token. It is signed with a key that
// lasts as long as the process.

namespace akin {

using TicketClock = std::chrono::steady_clock;

constexpr std::chrono::hours ticket_life(24);

/// Letters, digits and a dot.
std::string issue_ticket(const std::string& track_id,
                         TicketClock::time_point now = TicketClock::now());

/// Throws `forbidden`.
void check_ticket(std::string_view ticket, const std::string& track_id,
                  TicketClock::time_point now = TicketClock::now());

}  // namespace akin
