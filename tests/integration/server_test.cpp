#include <csignal>

#include "tests/integration/served.h"
#include "tests/support/errors.h"

namespace akin::testing {
namespace {

class Server : public Served {
 protected:
  Server() {
    index_songs(6);
    serve();
  }
};

TEST_F(Server, PrintsWhatTheCatalogueItselfPrints) {
  for (Arguments arguments : std::vector<Arguments>{{"similar", "2"},
                                                    {"similar", music / "4.wav", "--json"},
                                                    {"neighbors", "-k", "2"},
                                                    {"versions", "1", "--json"},
                                                    {"playlist", "1", "--to", "2"},
                                                    {"tracks", "band"},
                                                    {"status", "--json"}}) {
    const std::string local = output_of(command(arguments));
    arguments.insert(arguments.end(), {"--server", address});
    EXPECT_EQ(output_of(command(arguments)), local);
    EXPECT_NE(local, "");
  }
}

TEST_F(Server, PagesThroughTracks) {
  v1::ListTracksRequest request;
  request.set_page_size(4);
  const auto first = client->ask<v1::ListTracksResponse>(request);
  request.set_page_token(first.next_page_token());
  const auto second = client->ask<v1::ListTracksResponse>(request);
  EXPECT_EQ(first.tracks_size(), 4);
  EXPECT_EQ(second.tracks_size(), 2);
  EXPECT_EQ(second.next_page_token(), "");
}

TEST_F(Server, NamesTheFieldThatIsWrong) {
  const auto asking = [&](const char* json) {
    return [=, this] {
      client->ask<v1::FindSimilarResponse>(from_json<v1::FindSimilarRequest>(json));
    };
  };
  EXPECT_THAT(asking(R"({"seeds": [{"track_id": "x"}]})"),
              Fails(Error::Kind::not_found, "seeds[0].track_id"));
  EXPECT_THAT(asking(R"({"seeds": [{"audio": "AAAA"}]})"),
              Fails(Error::Kind::bad_audio, "seeds[0].audio"));
  EXPECT_THAT(asking(R"({"seeds": [{"track_id": "1"}], "k": -1})"),
              Fails(Error::Kind::invalid_argument, "k: "));
}

TEST_F(Server, RefusesARequestThatWouldSwellWhenParsed) {
  std::string empty_seeds;
  for (int i = 0; i < 9'000'000; ++i) empty_seeds.append("\n\0", 2);
  v1::FindSimilarBatchRequest batch;
  v1::FindSimilarBatchRequest::GetReflection()->MutableUnknownFields(&batch)->AddLengthDelimited(
      1, empty_seeds);
  EXPECT_THAT([&] { client->ask<v1::FindSimilarBatchResponse>(batch); },
              Fails(Error::Kind::too_large, "too many fields"));
}

TEST_F(Server, KeepsItsPortAndStopsCleanly) {
  EXPECT_THAT(akin({"serve", "--listen", address, "--http", "off"}).err,
              HasSubstr("cannot listen"));
  EXPECT_EQ(server->stop(SIGTERM).status, 0);
}

}  // namespace
}  // namespace akin::testing
