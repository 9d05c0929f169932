#include "server/gate/tickets.h"

#include <gtest/gtest.h>

namespace akin::testing {
namespace {

TEST(Tickets, OneOpensItsOwnTrackUntilItExpires) {
  const TicketSigner signer("token");
  const auto now = TicketClock::now();
  const std::string ticket = signer.issue("a", now);

  EXPECT_TRUE(signer.honours(ticket, "a", now + ticket_life));
  EXPECT_FALSE(signer.honours(ticket, "b", now));
  EXPECT_FALSE(signer.honours(ticket, "a", now + ticket_life + std::chrono::seconds(1)));
  for (const std::string& altered : {'9' + ticket, ticket + '0', ticket.substr(0, 20)}) {
    EXPECT_FALSE(signer.honours(altered, "a"));
  }
}

TEST(Tickets, OneIsHonouredWhereverItsTokenIs) {
  const std::string ticket = TicketSigner("token").issue("a");

  EXPECT_TRUE(TicketSigner("token").honours(ticket, "a"));
  EXPECT_FALSE(TicketSigner("other").honours(ticket, "a"));
}

}  // namespace
}  // namespace akin::testing
