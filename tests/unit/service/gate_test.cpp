#include "server/service/gate.h"

#include "akin/v1/catalog.pb.h"
#include "server/service/methods.h"
#include "server/service/service.h"
#include "tests/support/errors.h"
#include "tests/support/folder.h"

namespace akin::testing {
namespace {

/// Calls here nest, each made while the one before it is still being received.
class GateLimits : public ::testing::Test {
 protected:
  void during_call(std::size_t request_bytes, const std::function<void()>& meanwhile) {
    const v1::GetStatusRequest request;
    v1::Status response;
    gate.call({method_taking(request),
               "",
               {},
               [&](const auto& report_size) -> const Message& {
                 report_size(request_bytes);
                 meanwhile();
                 return request;
               }},
              response);
  }

  void query() {
    during_call(0, [] {});
  }

  TemporaryFolder folder;
  Catalog catalog = Catalog::open_or_create(folder.path(), {});
  Service service{folder.path(), {}};
  Gate gate{service, {.max_queries = 1}};
};

TEST_F(GateLimits, RefusesAQueryPastTheLimitAndThenRecovers) {
  during_call(0, [&] { EXPECT_THAT([&] { query(); }, Fails(Error::Kind::overloaded, "queries")); });
  EXPECT_NO_THROW(query());
  EXPECT_THAT(
      gate.metrics_report(""),
      ::testing::HasSubstr(R"(akin_calls_total{call="GetStatus",code="RESOURCE_EXHAUSTED"} 1)"));
}

TEST_F(GateLimits, UploadsFillTheirOwnBudgetAndLeaveRoomForQueries) {
  during_call(max_upload_bytes, [&] {
    during_call(max_upload_bytes, [&] {
      EXPECT_THAT([&] { during_call(max_upload_bytes, [] {}); },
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
