#include "server/gate/tickets.h"

#include "tests/support/errors.h"

namespace akin::testing {
namespace {

TEST(Tickets, OneOpensItsOwnTrackUntilItExpires) {
  const auto now = TicketClock::now();
  const std::string ticket = issue_ticket("a", now);
  EXPECT_NO_THROW(check_ticket(ticket, "a", now + ticket_life));
  EXPECT_THAT([&] { check_ticket(ticket, "b", now); }, Fails(Error::Kind::forbidden));
  EXPECT_THAT([&] { check_ticket(ticket, "a", now + ticket_life + std::chrono::seconds(1)); },
              Fails(Error::Kind::forbidden));
}

TEST(Tickets, AnAlteredOneIsRefused) {
  const std::string ticket = issue_ticket("a");
  for (const std::string& altered : {'9' + ticket, ticket + '0', ticket.substr(0, 20)}) {
    EXPECT_THAT([&] { check_ticket(altered, "a"); }, Fails(Error::Kind::forbidden));
  }
}

}  // namespace
}  // namespace akin::testing
