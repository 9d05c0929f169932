#include <unistd.h>

#include <csignal>
#include "tests/integration/untidy.h"

namespace akin::testing {
namespace {

/// With a PostgreSQL of its own, which listens only on a socket in the test's folder.
class Postgres : public Untidy {
 protected:
  void SetUp() override {
    if (!fs::exists(programs)) GTEST_SKIP() << "scripts/install-tools pgvector has not been run";
    if (run(as_owner({"true"})).status != 0) GTEST_SKIP() << "there are no user namespaces here";
    output_of(as_owner(
        {programs / "initdb", "--no-sync", "--username=akin", "--auth=trust", folder / "data"}));
    server.emplace(as_owner(
        {programs / "postgres", "-D", folder / "data", "-k", folder.path(), "-h", "", "-F"}));
    server->await_log("ready to accept connections");
  }

  void TearDown() override {
    if (server) server->stop(SIGQUIT);
  }

  /// PostgreSQL refuses to run as root.
  static Arguments as_owner(Arguments command) {
    if (::geteuid() == 0)
      command.insert_range(command.begin(), Arguments{"unshare", "--map-user=1"});
    return command;
  }

  Outcome psql(const std::string& option, const std::string& value) const {
    return run(
        {programs / "psql", "-XAt", "-h", folder.path(), "-U", "akin", "postgres", option, value});
  }

  const fs::path programs = source_folder() / "build/tools/pgvector/bin";
  std::optional<Process> server;
};

TEST_F(Postgres, LoadingAnExportAgainReplacesEveryVector) {
  const auto load = [&](unsigned songs) {
    index_songs(songs);
    output_of(command({"export", folder / "out", "--sql"}));
    const Outcome loaded = psql("-f", folder / "out/pgvector.sql");
    EXPECT_EQ(loaded.status, 0) << loaded.err;
    return psql("-c", "SELECT embedding FROM akin_tracks WHERE id = '1'").out;
  };

  const std::string first = load(3);
  EXPECT_NE(load(8), first);
  EXPECT_EQ(psql("-c", "SELECT count(*) FROM akin_tracks").out, "8\n");
}

}  // namespace
}  // namespace akin::testing
