#include <format>

#include "tests/integration/served.h"

namespace akin::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::UnorderedElementsAre;

/// A collector's files, with their own tags.
class Library : public Served {
 protected:
  void add_tagged(unsigned number, const std::string& name, const Arguments& tags) const {
    Arguments options;
    for (const std::string& tag : tags) options.append_range(Arguments{"-metadata", tag});
    fs::create_directories((music / name).parent_path());
    convert(write_wav(folder / "plain.wav", {song(number)}), music / name, options);
  }

  std::vector<std::string> titles(const std::string& words = "") const {
    std::vector<std::string> found;
    for (const v1::Track& track : ask_all<v1::Track>({"tracks", words}))
      found.push_back(track.title());
    return found;
  }

  static std::string sheet(const std::string& file, const std::string& title) {
    return std::format(
        "PERFORMER \"{1}\"\r\nFILE \"{0}\" WAVE\r\nTRACK 01 AUDIO\r\nTITLE \"{1}\"\r\nINDEX 01 "
        "00:00:00\r\n"
        "TRACK 02 AUDIO\r\nTITLE \"Two\"\r\nINDEX 01 00:04:00\r\n",
        file, title);
  }
};

TEST_F(Library, NamesAreFoundAsPeopleTypeThem) {
  add_tagged(1, "1.flac", {"artist=Røyksopp", "title=Don’t Stop"});
  add_tagged(2, "2.flac", {"artist=AC/DC", "title=夜明けの伝言"});
  add_tagged(3, "3.flac", {"artist=!!!", "title=봄날의약속"});
  index();
  for (const char* typed : {"royksopp dont", "don't st", "RØYK"})
    EXPECT_THAT(titles(typed), ElementsAre("Don’t Stop")) << typed;
  for (const char* typed : {"acdc", "ac dc", "ac/dc 伝言", "明け"})
    EXPECT_THAT(titles(typed), ElementsAre("夜明けの伝言")) << typed;
  EXPECT_THAT(titles("약속"), ElementsAre("봄날의약속"));
  EXPECT_THAT(titles("言伝"), ElementsAre());
  EXPECT_EQ(ask<v1::FindSimilarResponse>({"similar", "dont", "--artist", "acdc", "--artist", "!!!"})
                .matches_size(),
            2);
}

TEST_F(Library, AWholeNameWinsOverLongerOnes) {
  add_tagged(1, "1.flac", {"artist=Bo", "title=Part 1"});
  add_tagged(2, "2.flac", {"artist=Bo", "title=Part 10"});
  index();
  for (const char* typed : {"Bo Part 1", "bo - part 1", "part 1 bo", "part 1"}) {
    EXPECT_EQ(ask<v1::FindSimilarResponse>({"similar", typed}).matches().at(0).track().title(),
              "Part 10")
        << typed;
  }
  EXPECT_THAT(akin({"similar", "bo part"}).err, HasSubstr("fits 2 tracks"));
}

TEST_F(Library, APlayerFindsItsSongByIdsOrNames) {
  add_tagged(1, "1.flac", {"artist=Ann;Bo", "title=Tide", "album=Live"});
  add_tagged(2, "2.flac", {"artist=Ann;Bo", "title=Tide", "album=Studio", "ISRC=GBAAA7100001"});
  add_tagged(3, "3.flac", {"artist=Cy", "title=Tide", "MUSICBRAINZ_TRACKID=1f-2e"});
  add_tagged(4, "Bare.flac", {});
  index();
  serve();
  const auto file_for = [&](const std::string& lookup) {
    const HttpAnswer answer =
        http("/v1/Catalog/GetTrack", {"-d", R"({"lookup": {)" + lookup + "}}"});
    return answer.status == 200 ? fs::path(from_json<v1::Track>(answer.body).path()).stem().string()
                                : "";
  };
  EXPECT_EQ(file_for(R"("musicbrainz_id": "1F-2E", "title": "Other")"), "3");
  EXPECT_EQ(file_for(R"("musicbrainz_id": "unknown", "isrc": "GBAAA7100001")"), "2");
  EXPECT_EQ(file_for(R"("title": "Tide", "artist": "Ann • Bo", "album": "Studio")"), "2");
  EXPECT_EQ(file_for(R"("title": "Tide", "artist": "Ann with Bo", "album": "Live")"), "1");
  EXPECT_EQ(file_for(R"("title": "Bare", "artist": "[Unknown Artist]")"), "Bare");
  EXPECT_EQ(file_for(R"("title": "Tide", "artist": "Dee")"), "");
}

TEST_F(Library, ASheetFromWindowsCutsItsFileAndGarblesNothing) {
  add_tagged(1, "Noël.flac", {"artist=Zoë"});
  write_file(music / "Noël.cue", sheet("No\xEBl.flac", "Caf\xE9"));
  add_tagged(2, "wide.flac", {});
  std::string wide = "\xFF\xFE";
  for (const char c : sheet("wide.flac", "Caf\xE9")) wide += {c, 0};
  write_file(music / "other name.cue", wide);
  EXPECT_THAT(index(), HasSubstr("unknown encoding"));
  EXPECT_THAT(titles("zoe"), UnorderedElementsAre("", "Two"));
  EXPECT_THAT(titles("cafe"), UnorderedElementsAre("Café", "Two"));
}

TEST_F(Library, AnEmbeddedSheetCutsItsFileWhereverThatMoves) {
  add_tagged(1, "a.flac", {"CUESHEET=" + sheet("image.wav", "One")});
  index();
  EXPECT_THAT(titles(), ElementsAre("One", "Two"));
  EXPECT_THAT(index(), HasSubstr("2 unchanged"));
  fs::rename(music / "a.flac", music / "b.flac");
  EXPECT_THAT(index(), HasSubstr("2 moved"));
}

TEST_F(Library, ATablesPathMatchesInAnyNormalForm) {
  add_tagged(1, "Zoe\u0308/Cafe\u0301.flac", {});
  index({"--metadata", write_file(music / "songs.csv", "path,title\nzoë\\Café.flac,Found\n")});
  EXPECT_THAT(titles(), ElementsAre("Found"));
}

TEST_F(Library, AServerWatchesItsMusic) {
  fs::create_directories(music);
  serve({"--watch", music});
  add_tagged(1, "New/1.flac", {"title=Fresh"});
  server->await_log("indexed: 1 added");
  EXPECT_EQ(client->ask<v1::ListTracksResponse>(v1::ListTracksRequest()).tracks().at(0).title(),
            "Fresh");
  EXPECT_THAT(akin({"serve", "--watch", folder / "nowhere"}).err, HasSubstr("is not a folder"));
}

}  // namespace
}  // namespace akin::testing
