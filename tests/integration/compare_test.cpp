#include "tests/integration/served.h"
#include "tests/support/errors.h"

namespace akin::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Not;

/// The message that a report holds.
v1::CompareResponse comparison_in(const std::string& page) {
  const std::size_t start = page.find('>', page.find(R"(id="answer")")) + 1;
  return from_json<v1::CompareResponse>(page.substr(start, page.find("</script", start) - start));
}

std::vector<std::string> unavailable_facets(const v1::CompareResponse& response) {
  std::vector<std::string> names;
  for (const v1::Facet& facet : response.facets()) {
    if (facet.name() == "lyrics") continue;
    EXPECT_EQ(facet.has_share_as_close(), facet.unavailable().empty());
    if (!facet.unavailable().empty()) names.push_back(facet.name());
  }
  return names;
}

class Compare : public Served {
 protected:
  Compare() {
    fs::create_directories(music);
    write_wav(original, {play({.seed = 1})});
    write_wav(cover, {play({.seed = 1}, {Timbre::reed, 3, 132})});
  }

  fs::path original = music / "original.wav";
  fs::path cover = music / "cover.wav";
  fs::path report = folder / "report.html";
};

TEST_F(Compare, NeedsNoCatalogueForTwoFiles) {
  const auto response = ask<v1::CompareResponse>({"compare", original, cover});
  EXPECT_TRUE(response.is_version());
  EXPECT_EQ(response.passages(0).semitones(), 3);
  EXPECT_EQ(response.facets(0).rarity(), v1::Facet::RARE);
  EXPECT_THAT(unavailable_facets(response), IsEmpty());
  EXPECT_EQ(response.tracks_allowed_for(), 100);
  EXPECT_FALSE(fs::exists(db));
  EXPECT_THAT(akin({"compare", original, "some words"}).err, HasSubstr("no catalogue"));
}

TEST_F(Compare, SaysInWordsThatNothingWasFound) {
  const std::string text = output_of(command(
      {"compare", original, write_wav(folder / "other.wav", {play({2}, {Timbre::reed, 3, 132})})}));
  EXPECT_THAT(text, HasSubstr("No shared music was found"));
  EXPECT_THAT(text, HasSubstr("pairs of unrelated pieces"));
}

TEST_F(Compare, GivesTracksTheFacetsOfTheirFiles) {
  const auto files = ask<v1::CompareResponse>({"compare", original, cover});
  index();
  const auto tracks = ask<v1::CompareResponse>({"compare", "original", "cover"});
  EXPECT_EQ(tracks.score(), files.score());
  for (int i = 0; i < files.facets_size(); ++i) {
    EXPECT_EQ(to_json(tracks.facets(i)), to_json(files.facets(i)));
  }
}

TEST_F(Compare, GivesTheVerdictThatVersionsGivesWithEitherAsTheSeed) {
  index();
  const auto compared = ask<v1::CompareResponse>({"compare", "original", "cover"});
  for (const char* seed : {"original", "cover"}) {
    const v1::Match match = ask<v1::FindVersionsResponse>({"versions", seed}).matches().at(0);
    EXPECT_EQ(match.verdict(), compared.verdict());
    EXPECT_EQ(match.score(), compared.score());
  }
}

TEST_F(Compare, NamesTheFacetsThatNeedAudioWhichIsGoneOrChanged) {
  index();
  fs::remove(cover);
  const auto gone = ask<v1::CompareResponse>({"compare", "original", "cover", "--html", report});
  EXPECT_TRUE(gone.is_version());
  EXPECT_THAT(unavailable_facets(gone), ElementsAre("beat_pattern", "silence"));
  EXPECT_THAT(gone.facets(4).unavailable(), HasSubstr("B is no longer"));

  write_wav(cover, {song(5)});
  const auto changed = ask<v1::CompareResponse>({"compare", "original", "cover", "--html", report});
  EXPECT_THAT(changed.facets(4).unavailable(), HasSubstr("B has changed"));
  const v1::Audition audition = comparison_in(read_file(report)).illustrations().auditions(0);
  EXPECT_THAT(audition.a_clip(), Not(IsEmpty()));
  EXPECT_THAT(audition.b_clip(), IsEmpty());
}

TEST_F(Compare, WritesAReportInWhichATitleIsTextAndFoldersAreLeftOut) {
  const std::string title = "</script><!-- <b>{style} & \"friends\"";
  const fs::path tagged = convert(cover, music / "tagged.flac", {"-metadata", "title=" + title});
  output_of(command({"compare", original, tagged, "--html", report}));
  const std::string page = read_file(report);
  EXPECT_THAT(page, Not(HasSubstr("<b>")));
  EXPECT_THAT(page, Not(HasSubstr(music.string())));

  const v1::CompareResponse shown = comparison_in(page);
  EXPECT_EQ(shown.b().title(), title);
  EXPECT_EQ(shown.a().path(), "original.wav");
  EXPECT_THAT(shown.illustrations().b().melody(), Not(IsEmpty()));
  EXPECT_EQ(shown.illustrations().courses_size(), shown.passages_size());
}

TEST_F(Compare, NeverWritesAReportOverASong) {
  const auto size = fs::file_size(cover);
  EXPECT_EQ(akin({"compare", original, cover, "--html", cover}).status, 2);
  EXPECT_EQ(fs::file_size(cover), size);
  EXPECT_THAT(akin({"compare", original, cover, "--html", folder / "no/such.html"}).err,
              HasSubstr("cannot write"));
}

TEST_F(Compare, GivesTheSameReportThroughAServer) {
  index();
  serve();
  const fs::path remote = folder / "remote.html";
  EXPECT_EQ(
      output_of(command({"compare", "original", cover, "--html", remote, "--server", address})),
      output_of(command({"compare", "original", cover, "--html", report})));
  EXPECT_TRUE(read_file(remote) == read_file(report));

  const auto asking = [&](const char* json) {
    return [&, json] { client->ask<v1::CompareResponse>(from_json<v1::CompareRequest>(json)); };
  };
  EXPECT_THAT(asking(R"({"a": {"track_id": "x"}})"), Fails(Error::Kind::not_found, "a.track_id"));
  EXPECT_THAT(asking(R"({"a": {"audio": "AAAA"}})"), Fails(Error::Kind::bad_audio, "a.audio"));
}

TEST_F(Compare, OpensNoPathThatACallerNamedAndPlaysNothingToStrangers) {
  index();
  serve({"--allow-anonymous"}, {"AKIN_TOKEN=secret"});
  v1::AddTrackRequest upload;
  upload.set_id("sent");
  upload.set_path(cover);
  upload.set_audio(read_file(cover));
  connect_to_server(address, {.token = "secret"})->ask<v1::Track>(upload);

  auto request =
      from_json<v1::CompareRequest>(R"({"a": {"track_id": "sent"}, "b": {"track_id": "sent"}})");
  EXPECT_THAT(client->ask<v1::CompareResponse>(request).facets(4).unavailable(),
              HasSubstr("is not kept"));
  request.set_illustrate(true);
  EXPECT_THAT([&] { client->ask<v1::CompareResponse>(request); },
              Fails(Error::Kind::forbidden, "illustrate"));
}

}  // namespace
}  // namespace akin::testing
