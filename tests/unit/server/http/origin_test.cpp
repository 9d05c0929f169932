#include "server/http/origin.h"

#include "tests/support/errors.h"

namespace akin::testing {
namespace {

const std::vector<std::string> allowed = {"Music.example"};

TEST(Origin, LetsInProgramsAndTheServersOwnPage) {
  for (const Provenance& request : {Provenance{"127.0.0.1:8080"},
                                    {"[::1]"},
                                    {"localhost:8080", "http://localhost:8080", "same-origin"},
                                    {"music.example", "https://music.example"}}) {
    EXPECT_NO_THROW(check_origin(request, allowed)) << request.host;
  }
}

TEST(Origin, KeepsOutOtherPagesAndOtherNames) {
  for (const Provenance& request :
       {Provenance{"127.0.0.1:8080", "http://other.example"},
        {"127.0.0.1:8080", "http://127.0.0.1:9000"},
        {"127.0.0.1:8080", "null"},
        {"127.0.0.1:8080", "", "cross-site"},
        {"other.example:8080", "http://other.example:8080", "same-origin"}}) {
    EXPECT_THAT([&] { check_origin(request, allowed); }, Fails(Error::Kind::forbidden))
        << request.origin;
  }
}

}  // namespace
}  // namespace akin::testing
