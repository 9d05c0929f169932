#include "server/api/address.h"

#include "tests/support/errors.h"

namespace akin::testing {
namespace {

TEST(Address, KnowsLoopback) {
  for (const char* text : {"127.0.0.1:1", "127.8.8.8:0", "[::1]:50051", "localhost:65535"}) {
    EXPECT_TRUE(parse_address(text).is_loopback()) << text;
    EXPECT_EQ(to_string(parse_address(text)), text);
  }
  for (const char* text : {"0.0.0.0:1", "[::]:1", "192.0.2.1:1", "127.0.0.1.example:1"}) {
    EXPECT_FALSE(parse_address(text).is_loopback()) << text;
  }
}

TEST(Address, NeedsAHostAndAPort) {
  for (const char* text : {"", "50051", ":50051", "localhost", "localhost:", "localhost:65536"}) {
    EXPECT_THAT([&] { parse_address(text); }, Fails(Error::Kind::invalid_argument)) << text;
  }
}

}  // namespace
}  // namespace akin::testing
