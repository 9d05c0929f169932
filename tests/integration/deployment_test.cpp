// akin among proxies, replicas, containers and other users.

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <format>

#include "common/core/file_lock.h"
#include "tests/integration/served.h"

namespace akin::testing {
namespace {

class Deployment : public Served {
 protected:
  Deployment() { index_songs(3); }

  Outcome akin_with(Arguments variables, const Arguments& arguments) const {
    variables.insert(variables.begin(), "env");
    variables.append_range(command(arguments));
    return run(variables);
  }
};

TEST_F(Deployment, ATypedCatalogueWinsOverAServerInAVariable) {
  output_of(command({"backup", folder / "scratch"}));
  serve();
  db = folder / "scratch";

  EXPECT_EQ(akin_with({"AKIN_SERVER=" + address}, {"remove", "1"}).status, 0);

  EXPECT_EQ(track_count(), 2);
  EXPECT_EQ(client->ask<v1::Status>(v1::GetStatusRequest()).tracks(), 3);
}

TEST_F(Deployment, ATokenNeverGoesToAProxy) {
  serve({}, {"AKIN_TOKEN=secret"});
  const Descriptor proxy(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  sockaddr_in place{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof place;
  ASSERT_EQ(::bind(proxy.number(), reinterpret_cast<sockaddr*>(&place), size), 0);
  ::getsockname(proxy.number(), reinterpret_cast<sockaddr*>(&place), &size);
  ::listen(proxy.number(), 1);
  const std::string url = std::format("http://127.0.0.1:{}", ntohs(place.sin_port));

  const Outcome outcome =
      akin_with({"AKIN_TOKEN=secret", "no_proxy=", "no_grpc_proxy=", "http_proxy=" + url,
                 "https_proxy=" + url},
                {"status", "--server", address});

  EXPECT_EQ(outcome.status, 0) << outcome.err;
  pollfd callers{.fd = proxy.number(), .events = POLLIN};
  EXPECT_EQ(::poll(&callers, 1, 0), 0);
}

TEST_F(Deployment, ATicketWorksOnEveryReplicaThatHasItsToken) {
  const auto ticket_from = [&](const Arguments& variables, const Arguments& header) {
    serve({"--read-only"}, variables);
    Arguments options = {"--data", R"({"ids": ["1"]})"};
    options.append_range(header);
    return from_json<v1::GetPreviewsResponse>(http("/v1/Catalog/GetPreviews", options).body)
        .previews(0)
        .ticket();
  };
  const std::string signed_path =
      "/v1/audio/1?ticket=" +
      ticket_from({"AKIN_READ_TOKEN=one"}, {"-H", "Authorization: Bearer one"});
  const std::string open_path = "/v1/audio/1?ticket=" + ticket_from({}, {});

  serve({"--read-only"});
  EXPECT_EQ(http(open_path).status, 200);
  EXPECT_EQ(http(open_path, {"-H", "Host: elsewhere.example"}).status, 403);

  serve({"--read-only"}, {"AKIN_READ_TOKEN=one"});
  EXPECT_EQ(http(signed_path).status, 200);
  EXPECT_EQ(http(open_path).status, 403);
}

TEST_F(Deployment, TheFirstProcessOfAContainerEndsOnSigterm) {
  Arguments words = {"unshare", "--map-root-user", "--pid", "--kill-child"};
  if (run({words[0], words[1], words[2], words[3], "true"}).status != 0)
    GTEST_SKIP() << "there are no process namespaces here";
  const FileLock held(db / "write.lock");
  words.append_range(command({"index", music, "--no-refit"}));
  Process container(words);
  container.await_log("waiting for process");

  const std::string children =
      read_file(std::format("/proc/{0}/task/{0}/children", container.id()));
  ::kill(std::stoi(children), SIGTERM);

  EXPECT_EQ(container.wait().status, 128 + SIGTERM);
}

TEST_F(Deployment, LockFilesThatAnotherUserMadeStopNoWrite) {
  for (const char* name : {"write.lock", "maintenance.lock"})
    fs::permissions(db / name, fs::perms::owner_read);

  EXPECT_EQ(unprivileged({"refit"}).status, 0);
}

TEST_F(Deployment, WhatRootWritesBelongsToTheOwnerOfTheFolder) {
  constexpr uid_t owner = 10001;
  fs::remove_all(db);
  fs::create_directory(db);
  if (::chown(db.c_str(), owner, owner) != 0) GTEST_SKIP() << "it takes root";

  index();

  EXPECT_EQ(output_of({"find", db, "!", "-uid", std::to_string(owner)}), "");
}

}  // namespace
}  // namespace akin::testing
