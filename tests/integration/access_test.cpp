#include <csignal>

#include "tests/integration/served.h"
#include "tests/support/errors.h"

namespace akin::testing {
namespace {

using ::testing::Not;

class AccessControl : public Served {
 protected:
  AccessControl() { index_songs(3); }
};

TEST_F(AccessControl, WillNotListenBeyondLoopbackWithoutAToken) {
  for (const char* option : {"--listen", "--http"}) {
    const Outcome outcome = akin({"serve", option, "0.0.0.0:0"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("AKIN_TOKEN"));
  }
}

TEST_F(AccessControl, EachTokenAllowsWhatItShouldAndStaysOutOfTheLog) {
  serve({"--log-level", "debug", "--log-format", "json"},
        {"AKIN_TOKEN=secret-w", "AKIN_READ_TOKEN=secret-r"});
  EXPECT_THAT([&] { similar_to("1"); }, Fails(Error::Kind::unauthenticated));
  EXPECT_EQ(http("/v1/audio/1").status, 401);
  EXPECT_EQ(http("/metrics").status, 401);
  EXPECT_EQ(http("/health").status, 200);
  EXPECT_EQ(http("/v1/audio/1", {"-H", "Authorization: Bearer secret-x"}).status, 401);
  EXPECT_EQ(http("/v1/audio/1", {"-H", "Authorization: Bearer secret-r"}).status, 200);

  client = connect_to_server(address, {.token = "secret-r"});
  EXPECT_EQ(similar_to("1").matches_size(), 2);
  EXPECT_THAT([&] { upload_song(9, "x"); }, Fails(Error::Kind::forbidden));
  EXPECT_EQ(run({"env", "AKIN_TOKEN=secret-w", akin_program(), "update", "1", "genre=Jazz",
                 "--server", address})
                .status,
            0);

  for (const std::string& line : lines_of(server->stop(SIGTERM).err)) {
    EXPECT_THAT(line,
                ::testing::MatchesRegex(R"(\{"time":".*","level":"[a-z]+","message":".*"\})"));
    EXPECT_THAT(line, Not(HasSubstr("secret")));
  }
}

TEST_F(AccessControl, AnAnonymousCallerReadsNeitherAudioNorPaths) {
  write_file(music / "broken.mp3", "nothing");
  write_wav(music / "caf\xE9.wav", {song(9)});
  index();
  serve({"--allow-anonymous"});
  for (Arguments arguments : std::vector<Arguments>{
           {"similar", "1"}, {"tracks"}, {"tracks", "--skipped"}, {"playlist", "1"}}) {
    arguments.insert(arguments.end(), {"--server", address, "--json"});
    EXPECT_THAT(output_of(command(arguments)),
                ::testing::AllOf(HasSubstr(R"("path":"")"), Not(HasSubstr("music")),
                                 Not(HasSubstr("raw_path"))));
  }
  EXPECT_EQ(http("/v1/audio/1").status, 403);
  EXPECT_EQ(http("/v1/Catalog/ListTracks?path=Lw", {"-X", "POST"}).status, 403);
  EXPECT_THAT(http("/v1/Search/GetStyles", {"-X", "POST"}).body, HasSubstr("with 5 songs each"));
  EXPECT_THAT([&] { upload_song(9, "x"); }, Fails(Error::Kind::forbidden));
}

TEST_F(AccessControl, AnAnonymousCallerIsNotToldWhereTheCatalogueWas) {
  serve({"--allow-anonymous", "--read-only"});
  std::filesystem::rename(db, folder / "elsewhere");
  std::string batch = R"({"requests": [{})";
  for (int i = 0; i < 200; ++i) batch += R"(, {"seeds": [{"track_id": "1"}]})";
  EXPECT_THAT(http("/v1/Search/FindSimilarBatch", {"-d", batch + "]}"}).body,
              Not(HasSubstr(db.string())));
}

TEST_F(AccessControl, BothFrontsSpeakTls) {
  const std::string certificate = folder / "certificate.pem";
  const std::string key = folder / "key.pem";
  output_of({"openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=akin",
             "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate});
  serve({"--tls-certificate", certificate, "--tls-key", key});
  EXPECT_EQ(
      ask<v1::Status>({"status", "--server", address, "--tls-authority", certificate}).tracks(), 3);
  EXPECT_EQ(akin({"status", "--server", address}).status, 1);
  http_address = "https://" + http_address;
  EXPECT_EQ(http("/health", {"--cacert", certificate}).status, 200);
}

}  // namespace
}  // namespace akin::testing
