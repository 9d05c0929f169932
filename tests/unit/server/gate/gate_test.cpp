#include "server/gate/gate.h"

#include "akin/v1/catalog.pb.h"
#include "akin/v1/search.pb.h"
#include "server/api/methods.h"
#include "server/calls/service.h"
#include "tests/support/errors.h"
#include "tests/support/folder.h"

namespace akin::testing {
namespace {

/// Calls here nest, each made while the one before it is in progress.
class GateLimits : public ::testing::Test {
 protected:
  void while_receiving(std::size_t request_bytes, const std::function<void()>& meanwhile) {
    gate.call(
        {method_taking(v1::GetStatusRequest()), "", {}, [&](Message&, const auto& report_size) {
           report_size(request_bytes);
           meanwhile();
         }});
  }

  void while_answering(const std::function<void()>& meanwhile) {
    const auto has_given_up = [&] {
      meanwhile();
      return false;
    };
    gate.call({method_taking(v1::ListDuplicatesRequest()), "", has_given_up, [](auto&, auto&) {}});
  }

  void query() {
    while_receiving(0, [] {});
  }

  TemporaryFolder folder;
  Catalog catalog = Catalog::open_or_create(folder.path(), {});
  Service service{folder.path(), {}};
  Gate gate{service, {.max_queries = 1}};
};

TEST_F(GateLimits, ARequestThatIsStillArrivingKeepsNoQueryOut) {
  while_receiving(100, [&] { EXPECT_NO_THROW(query()); });
}

TEST_F(GateLimits, RefusesAQueryPastTheLimitAndThenRecovers) {
  while_answering(
      [&] { EXPECT_THAT([&] { query(); }, Fails(Error::Kind::overloaded, "queries")); });
  EXPECT_NO_THROW(query());
  EXPECT_THAT(
      gate.metrics_report(""),
      ::testing::HasSubstr(R"(akin_calls_total{call="GetStatus",code="RESOURCE_EXHAUSTED"} 1)"));
}

TEST_F(GateLimits, UploadsFillTheirOwnBudgetAndLeaveRoomForQueries) {
  while_receiving(max_upload_bytes, [&] {
    while_receiving(max_upload_bytes, [&] {
      EXPECT_THAT([&] { while_receiving(max_upload_bytes, [] {}); },
                  Fails(Error::Kind::overloaded, "uploads"));
      EXPECT_NO_THROW(query());
    });
  });
}

TEST(AccessPolicy, GivesEachTokenItsLevel) {
  AccessPolicy policy{.token = "full", .read_token = "reader"};
  EXPECT_EQ(policy.access_for("Bearer full"), Access::write);
  EXPECT_EQ(policy.access_for("bearer reader"), Access::read);
  for (const char* header : {"", "full", "Bearer ", "Bearer ful", "Basic full"}) {
    EXPECT_THAT([&] { policy.access_for(header); }, Fails(Error::Kind::unauthenticated)) << header;
  }
  policy = {.allow_anonymous = true};
  EXPECT_EQ(policy.access_for(""), Access::anonymous);
  EXPECT_THAT([&] { policy.access_for("Bearer "); }, Fails(Error::Kind::unauthenticated));
}

}  // namespace
}  // namespace akin::testing
