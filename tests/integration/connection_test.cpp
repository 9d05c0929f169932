#include <arpa/inet.h>
#include <sys/socket.h>

#include <array>
#include <csignal>
#include <thread>

#include "common/core/descriptor.h"
#include "server/api/address.h"
#include "tests/integration/served.h"

namespace akin::testing {
namespace {

/// Speaks to the test's own server byte by byte, as a slow or careless caller does.
class HttpConnection : public Served {
 protected:
  HttpConnection() {
    serve();
    const sockaddr_in to{
        AF_INET, htons(parse_address(http_address).port), {htonl(INADDR_LOOPBACK)}};
    EXPECT_EQ(::connect(socket.number(), reinterpret_cast<const sockaddr*>(&to), sizeof to), 0);
  }

  bool send(const std::string& text, int flags = 0) const {
    return ::send(socket.number(), text.data(), text.size(), flags | MSG_NOSIGNAL) > 0;
  }

  std::string receive(int flags = 0) const {
    std::array<char, 4096> text{};
    return {text.data(), static_cast<std::size_t>(std::max<ssize_t>(
                             ::recv(socket.number(), text.data(), text.size(), flags), 0))};
  }

  void begin_call() const {
    send(
        "POST /v1/Catalog/GetStatus HTTP/1.1\r\nHost: 127.0.0.1\r\nExpect: "
        "100-continue\r\nContent-Length: 1000\r\n\r\n");
    ASSERT_THAT(receive(), HasSubstr("100 Continue"));
  }

  Descriptor socket{::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
};

TEST_F(HttpConnection, EndlessHeadersAreCutOff) {
  send("GET /health HTTP/1.1\r\n");
  const std::string header = "a: " + std::string(1000, 'b') + "\r\n";
  int sent = 0;
  while (sent < 50'000 && send(header)) ++sent;
  EXPECT_LT(sent, 50'000);
  EXPECT_EQ(http("/health").status, 200);
}

TEST_F(HttpConnection, ABodyThatTricklesIsCutOff) {
  begin_call();
  int sent = 0;
  for (; sent < 1000 && receive(MSG_DONTWAIT | MSG_PEEK).empty() && send(" "); ++sent) {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
  EXPECT_LT(sent, 1000);
  send("\r\nGET /health HTTP/1.1\r\n\r\n");
  for (std::string answer = receive(); !answer.empty(); answer = receive()) {
    EXPECT_THAT(answer, ::testing::Not(HasSubstr("SERVING")));
  }
}

TEST_F(HttpConnection, ACallStopsOnceItsCallerHasHungUp) {
  // Held back, so that the request and the end of the connection arrive together.
  send("POST /v1/Search/ListDuplicates HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n", MSG_MORE);
  ::shutdown(socket.number(), SHUT_WR);
  while (!receive().empty()) continue;
  EXPECT_THAT(http("/metrics").body, HasSubstr(R"(call="ListDuplicates",code="CANCELLED"} 1)"));
}

TEST_F(HttpConnection, ACallInProgressIsAnsweredAfterSigtermAndNewOnesAreNot) {
  begin_call();
  ::kill(server->id(), SIGTERM);
  server->await_log("stopping");
  EXPECT_EQ(http("/health").status, 0);
  send(std::string(1000, ' '));
  EXPECT_THAT(receive(), HasSubstr("200 OK"));
  EXPECT_EQ(server->wait().status, 0);
}

}  // namespace
}  // namespace akin::testing
