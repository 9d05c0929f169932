#include "common/decode/stereo.h"
#include "tests/integration/served.h"

namespace akin::testing {
namespace {

using ::testing::Not;

class PageCalls : public Served {
 protected:
  template <typename Response>
  Response post(const std::string& call, const std::string& json, Arguments options = {}) const {
    options.insert(options.end(), {"-d", json});
    return from_json<Response>(http("/v1/" + call, options).body);
  }

  v1::Preview preview_of(const std::string& id, const Arguments& options = {}) const {
    const std::string request = R"({"ids": [")" + id + R"("]})";
    return post<v1::GetPreviewsResponse>("Catalog/GetPreviews", request, options).previews().at(0);
  }
};

TEST_F(PageCalls, ThePageNeedsNoTokenAndMayLoadOnlyItsOwnFiles) {
  serve({}, {"AKIN_TOKEN=secret"});
  const HttpAnswer page = http("/", {"--include", "-H", "Sec-Fetch-Site: cross-site"});
  EXPECT_EQ(page.status, 200);
  EXPECT_THAT(page.body, HasSubstr("Content-Security-Policy: default-src 'none'"));
  EXPECT_THAT(page.body, Not(HasSubstr("unsafe-")));
  EXPECT_EQ(http("/web/page.js").status, 200);
  EXPECT_EQ(http("/web/nothing.js").status, 404);
}

TEST_F(PageCalls, ATrackHasOnePlaceOnTheMapWhateverTheSample) {
  index_songs(8);
  serve();
  const auto whole = post<v1::GetMapResponse>("Search/GetMap", "{}");
  ASSERT_EQ(whole.sample_size(), 8);
  const v1::MapPoint& last = whole.sample(7);
  EXPECT_THAT(last.genre(), HasSubstr("Style"));
  const auto part = post<v1::GetMapResponse>(
      "Search/GetMap", R"({"sample_size": 2, "seeds": [{"track_id": ")" + last.id() + R"("}]})");
  EXPECT_EQ(part.sample_size(), 2);
  EXPECT_EQ(part.tracks(), 8);
  EXPECT_EQ(to_json(part.seeds().at(0)), to_json(last));

  const auto file = from_json<v1::GetMapResponse>(
      http("/v1/Search/GetMap", {"--data-binary", '@' + (music / last.id()).string() + ".wav"})
          .body);
  EXPECT_NEAR(file.seeds().at(0).x(), last.x(), 0.01);
  EXPECT_EQ(http("/v1/Search/GetMap?sample_size=20001", {"-d", "{}"}).status, 400);
}

TEST_F(PageCalls, ATicketPlaysOneTrackAndOnlyAListenerGetsOne) {
  index_songs(2);
  serve({"--allow-anonymous"}, {"AKIN_READ_TOKEN=secret"});
  const v1::Preview anonymous = preview_of("1");
  EXPECT_EQ(anonymous.ticket(), "");
  EXPECT_EQ(anonymous.unavailable(), "audio needs a token");
  const std::string ticket = preview_of("1", {"-H", "Authorization: Bearer secret"}).ticket();
  EXPECT_EQ(http("/v1/audio/1?ticket=" + ticket).status, 200);
  EXPECT_EQ(http("/v1/audio/2?ticket=" + ticket).status, 403);
  EXPECT_EQ(http("/v1/audio/1?format=wav").status, 403);
}

TEST_F(PageCalls, AnAddedTrackHasAnOutlineButNoAudio) {
  serve();
  upload_song(1, "added");
  const v1::Preview preview = preview_of("added");
  EXPECT_EQ(preview.unavailable(), "the server does not have this track's audio");
  EXPECT_EQ(preview.pitch_classes_size(), 12);
  EXPECT_EQ(http("/v1/audio/added?format=wav").status, 404);
}

TEST_F(PageCalls, AConvertedTrackHasNoClickWhereItsPiecesJoin) {
  std::filesystem::create_directories(music);
  convert(write_wav(folder / "tone.wav", {sine(211, 32, 0.5F)}), music / "tone.wma",
          {"-ar", "44100"});
  index();
  serve();
  const std::string wav = http("/v1/audio/" + ask<v1::Track>({"tracks"}).id() + "?format=wav").body;
  Signal heard;
  decode(memory_input(std::as_bytes(std::span(wav))), Excerpt{1, 30},
         [&](std::span<const float> piece) { heard.append_range(piece); });
  ASSERT_EQ(heard.size(), 30 * sample_rate_hz);
  float largest_step = 0;
  for (std::size_t i = 1; i < heard.size(); ++i) {
    largest_step = std::max(largest_step, std::abs(heard[i] - heard[i - 1]));
  }
  EXPECT_NEAR(largest_step, 0.03, 0.005);  // The tone's own.
}

TEST_F(PageCalls, ACueEntryIsAWavFileOfItsOwnStretch) {
  const Signal album = joined({cut(song(1), 0, 7), cut(song(2, 12), 0, 20), song(3)});
  const auto file =
      convert(write_wav(folder / "album.wav", {album}), folder / "album.flac", {"-ar", "44100"});
  write_file(music / "album.flac", read_file(file));
  write_file(music / "album.cue",
             "FILE album.flac WAVE\nTRACK 01 AUDIO\nINDEX 01 00:00:00\nTRACK 02 AUDIO\n"
             "TITLE Middle\nINDEX 01 00:07:00\nTRACK 03 AUDIO\nINDEX 01 00:27:00\n");
  index();
  serve();
  const std::string path = "/v1/audio/" + ask<v1::Track>({"tracks", "middle"}).id();
  const std::string wav = http(path).body;
  const Input served = memory_input(std::as_bytes(std::span(wav)));
  EXPECT_NEAR(summarise(served, Extent::whole).duration_seconds, 20, 0.01);
  EXPECT_TRUE(decode_stereo(served, {0, 19.9}) == decode_stereo(file_input(file), {7, 19.9}));
  EXPECT_TRUE(http(path, {"--range", "3000001-3000100"}).body == wav.substr(3'000'001, 100));
  EXPECT_EQ(http(path + "?format=mp9").status, 400);
}

}  // namespace
}  // namespace akin::testing
