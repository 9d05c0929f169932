#include "server/gate/access_rules.h"

#include "akin/v1/access.pb.h"
#include "akin/v1/catalog.pb.h"
#include "akin/v1/search.pb.h"
#include "server/api/methods.h"
#include "server/calls/service.h"
#include "tests/support/errors.h"

namespace akin::testing {
namespace {

void expect_rules_for_text(const google::protobuf::Descriptor& type) {
  for (int i = 0; i < type.field_count(); ++i) {
    const google::protobuf::FieldDescriptor& field = *type.field(i);
    if (holds_text(field)) {
      EXPECT_NE(field.options().GetExtension(v1::field_access), v1::ACCESS_UNSPECIFIED)
          << field.full_name();
    } else if (field.message_type() != nullptr) {
      expect_rules_for_text(*field.message_type());
    }
  }
}

TEST(AccessRules, EveryCallHasARouteAndARule) {
  ASSERT_FALSE(all_methods().empty());
  for (const auto* method : all_methods()) {
    SCOPED_TRACE(method->full_name());
    const std::unique_ptr<Message> request = new_message(method->input_type());
    EXPECT_TRUE(Service::has_route(*request));
    EXPECT_EQ(&method_taking(*request), method) << "two calls share a type of request";
    EXPECT_NE(method->options().GetExtension(v1::call_access), v1::ACCESS_UNSPECIFIED);
    expect_rules_for_text(*method->output_type());
  }
}

TEST(AccessRules, CallsNeedWhatTheyDeclare) {
  EXPECT_EQ(access_needed(method_taking(v1::FindSimilarRequest())), Access::anonymous);
  EXPECT_EQ(access_needed(method_taking(v1::AddJudgementRequest())), Access::write);
}

TEST(AccessRules, AnAnonymousCallerGetsOnlyOpenFieldsAtAnyDepth) {
  v1::FindSimilarResponse response;
  v1::Track& track = *response.add_matches()->mutable_track();
  track.set_title("So What");
  track.set_year(1959);
  track.set_path("/music/so what.flac");
  redact(response, Access::read);
  EXPECT_EQ(track.path(), "/music/so what.flac");
  redact(response, Access::anonymous);
  EXPECT_EQ(track.ShortDebugString(), R"(title: "So What" year: 1959)");
}

TEST(AccessRules, TextThatDeclaresNothingIsHidden) {
  v1::Seed undeclared;
  undeclared.set_track_id("7");
  redact(undeclared, Access::anonymous);
  EXPECT_FALSE(undeclared.has_track_id());
}

TEST(AccessRules, ARequestMayNotSetAFieldBeyondItsCaller) {
  v1::ListTracksRequest request;
  request.set_words("so what");
  EXPECT_NO_THROW(check_fields(request, Access::anonymous));
  request.set_path("/music");
  EXPECT_NO_THROW(check_fields(request, Access::read));
  EXPECT_THAT([&] { check_fields(request, Access::anonymous); },
              Fails(Error::Kind::forbidden, "path"));
}

}  // namespace
}  // namespace akin::testing
