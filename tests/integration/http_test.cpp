#include "tests/integration/served.h"

namespace akin::testing {
namespace {

class Http : public Served {
 protected:
  Http() {
    index_songs(5);
    serve();
  }
};

TEST_F(Http, AnswersJsonAndFilesAsTheCommandLineDoes) {
  const std::string expected = akin({"similar", "2", "-k", "3", "--json"}).out;
  EXPECT_EQ(
      http("/v1/Search/FindSimilar", {"-d", R"({"seeds": [{"track_id": "2"}], "k": 3})"}).body,
      expected);
  const std::string file = music / "2.wav";
  EXPECT_EQ(http("/v1/Search/FindSimilar?k=3&no_refine=true&filter.genres=Style+B",
                 {"--data-binary", '@' + file})
                .body,
            akin({"similar", file, "-k", "3", "--no-refine", "--genre", "Style B", "--json"}).out);
  EXPECT_EQ(http("/v1/Catalog/GetStatus", {"-X", "POST"}).body, akin({"status", "--json"}).out);
}

TEST_F(Http, ErrorsHaveAStatusAndNameTheField) {
  const HttpAnswer unknown = http("/v1/Catalog/GetTrack", {"-d", R"({"id": "x"})"});
  EXPECT_EQ(unknown.status, 404);
  EXPECT_EQ(from_json<v1::Failure>(unknown.body).message(), "id: no track has the id 'x'");
  const HttpAnswer misspelt = http("/v1/Search/FindSimilar", {"-d", R"({"seedz": []})"});
  EXPECT_EQ(misspelt.status, 400);
  EXPECT_THAT(misspelt.body, HasSubstr("seedz"));
  EXPECT_EQ(http("/v1/Search/Nothing", {"-d", "{}"}).status, 404);
}

TEST_F(Http, PlaysAnIndexedFileFromAnyPoint) {
  const std::string file = read_file(music / "3.wav");
  EXPECT_TRUE(http("/v1/audio/3").body == file);
  const HttpAnswer part = http("/v1/audio/3", {"--range", "100-199"});
  EXPECT_EQ(part.status, 206);
  EXPECT_TRUE(part.body == file.substr(100, 100));
  EXPECT_TRUE(http("/v1/audio/3", {"--range", "100-99999999"}).body == file.substr(100));
}

TEST_F(Http, RefusesOtherOriginsAndHostNames) {
  const Arguments retitle = {"-d", R"({"id": "1", "metadata": {"title": "Changed"}})"};
  for (const char* header : {"Origin: http://other.example", "Host: other.example"}) {
    EXPECT_EQ(http("/v1/Catalog/UpdateTrack", {retitle[0], retitle[1], "-H", header}).status, 403);
    EXPECT_EQ(http("/v1/audio/1", {"-H", header}).status, 403);
  }
  EXPECT_EQ(ask<v1::Track>({"tracks"}).title(), "Song 1");
}

TEST_F(Http, AFormIsRefusedWithTheRemedy) {
  const HttpAnswer answer =
      http("/v1/Search/FindSimilar", {"-F", "file=@" + (music / "1.wav").string()});
  EXPECT_EQ(answer.status, 400);
  EXPECT_THAT(answer.body, HasSubstr("--data-binary"));
}

TEST_F(Http, ClosesAConnectionWhoseBodyItHasNotRead) {
  const std::string too_long = "/v1/Catalog/GetStatus?" + std::string(10'000, 'a');
  const Outcome outcome =
      run({"curl", "--silent", "--noproxy", "*", "--write-out", "[%{http_code} %{num_connects}]",
           http_address + too_long, http_address + "/health"});
  EXPECT_THAT(outcome.out, ::testing::AllOf(HasSubstr("[414 1]"), HasSubstr("[200 1]")));
}

TEST_F(Http, CountsCallsForPrometheus) {
  similar_to("1");
  const std::string report = http("/metrics").body;
  EXPECT_THAT(report, HasSubstr(R"(akin_calls_total{call="FindSimilar",code="OK"} 1)"));
  EXPECT_THAT(report, HasSubstr("akin_tracks 5"));
}

}  // namespace
}  // namespace akin::testing
