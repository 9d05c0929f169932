#include <format>

#include "tests/integration/served.h"

namespace akin::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::Not;

const v1::Facet& lyrics_facet(const v1::CompareResponse& response) {
  EXPECT_EQ(response.facets().rbegin()->name(), "lyrics");
  return *response.facets().rbegin();
}

class Lyrics : public Served {
 protected:
  /// Of the track with these words in its name.
  std::string stored_lyrics(const std::string& words) {
    if (!client) serve();
    v1::GetTrackRequest request;
    request.set_id(ask<v1::Track>({"tracks", words}).id());
    return client->ask<v1::Track>(request).lyrics();
  }

  /// Ten songs in two genres, each with its own words.
  fs::path write_lyrics_table() const {
    std::string table = "path,genre,artist,lyrics\n";
    for (unsigned n = 0; n < 10; ++n) {
      table += std::format("{0}.wav,{1},Band {0},\"{2},\nverse {0}\"\n", n,
                           n % 2 == 0 ? "Shanty" : "</script>Blues",
                           n % 2 == 0 ? "haul the rope" : "woke up this morning");
    }
    return write_file(music / "songs.csv", table);
  }

  fs::path first = write_wav(music / "first.wav", {song(1, 4)});
};

TEST_F(Lyrics, AreReadFromTheTagsOfEachFormat) {
  const std::string verse = std::string(2000, 'a') + "\n夜";
  for (const std::string format : {"flac", "mp3", "m4a", "opus"}) {
    convert(first, music / (format + '.' + format), {"-metadata", "lyrics=" + verse});
  }
  convert(first, music / "unsynced.flac", {"-metadata", "UNSYNCEDLYRICS=" + verse});
  convert(first, music / "language.mp3", {"-metadata", "lyrics-eng=" + verse});
  convert(first, music / "credit.flac", {"-metadata", "LYRICIST=Someone"});
  index();
  for (const char* name : {"flac", "mp3", "m4a", "opus", "unsynced", "language"}) {
    EXPECT_EQ(stored_lyrics(name), verse) << name;
  }
  EXPECT_EQ(stored_lyrics("credit"), "");
  EXPECT_THAT(output_of(command({"tracks", "--json"})), Not(HasSubstr("lyrics")));
}

TEST_F(Lyrics, FollowTheFileBesideTheAudioUnlessTheyAreGiven) {
  convert(first, music / "tagged.flac", {"-metadata", "lyrics=from the tag"});
  index();
  write_file(music / "tagged.TXT",
             "\xEF\xBB\xBF"
             "from the text\n");
  EXPECT_THAT(index(), ::testing::AllOf(HasSubstr("1 updated"), Not(HasSubstr("passed over"))));
  EXPECT_EQ(stored_lyrics("tagged"), "from the text");
  write_file(music / "tagged.lrc", "timed");
  index();
  EXPECT_EQ(stored_lyrics("tagged"), "timed");
  write_file(music / "tagged.lrc", "timed and edited");
  output_of(command({"index", music / "tagged.flac"}));
  EXPECT_EQ(stored_lyrics("tagged"), "timed and edited");
  EXPECT_THAT(index(), HasSubstr("0 updated"));

  fs::remove(music / "tagged.lrc");
  write_file(music / "tagged.TXT", std::string(100'000, 'x'));
  index();
  EXPECT_EQ(stored_lyrics("tagged"), "from the tag");
  index({"--metadata", write_file(folder / "t.csv", "path,lyrics\nmusic/tagged.flac,given\n")});
  write_file(music / "tagged.lrc", "timed");
  index();
  EXPECT_EQ(stored_lyrics("tagged"), "given");
}

TEST_F(Lyrics, ThatAreNotUtf8AreNamedAndNotStored) {
  write_file(music / "first.lrc", "l\xE0");
  EXPECT_THAT(index(), HasSubstr("first.lrc are not UTF-8"));
  EXPECT_EQ(stored_lyrics("first"), "");
}

TEST_F(Lyrics, MayBeInUtf16) {
  write_file(music / "first.lrc", std::string("\xFF\xFEl\0\xE0\0", 6));
  index();
  EXPECT_EQ(stored_lyrics("first"), "là");
}

TEST_F(Lyrics, TravelThroughPartsAndUploads) {
  write_file(music / "first.lrc", "by way of a part");
  const fs::path part = folder / "0.part";
  output_of(command({"extract", write_file(folder / "list.txt", first.string()), "-o", part}));
  output_of(command({"merge", part}));
  EXPECT_EQ(stored_lyrics("first"), "by way of a part");
  EXPECT_THAT(index(), HasSubstr("1 unchanged"));

  write_file(folder / "far/second.txt", "by way of a server");
  output_of(
      command({"index", write_wav(folder / "far/second.wav", {song(2, 4)}), "--server", address}));
  EXPECT_EQ(stored_lyrics("second"), "by way of a server");
}

TEST_F(Lyrics, AreComparedForFilesAndTracksButNotShownToStrangers) {
  const fs::path second = write_wav(music / "second.wav", {song(2, 4)});
  write_file(music / "first.lrc", "[00:01.00]The ferry is\n[00:03.00]late tonight");
  EXPECT_THAT(lyrics_facet(ask<v1::CompareResponse>({"compare", first, second})).unavailable(),
              HasSubstr("B has no lyrics"));

  index({"--metadata",
         write_file(music / "t.csv", "path,id,lyrics\nsecond.wav,2,oh the ferry is late\n")});
  const v1::Facet facet = lyrics_facet(ask<v1::CompareResponse>({"compare", "first", "2"}));
  EXPECT_EQ(facet.shared_words().vocabulary(), 0.8);
  EXPECT_EQ(facet.shared_words().phrases(0).words(), 4);
  EXPECT_THAT(output_of(command({"compare", first, second})), HasSubstr("\"The ferry is / late\""));

  serve({"--allow-anonymous"}, {"AKIN_TOKEN=secret"});
  EXPECT_EQ(stored_lyrics("second"), "");
  const auto remote = ask<v1::CompareResponse>({"compare", "first", "2", "--server", address});
  EXPECT_FALSE(lyrics_facet(remote).has_shared_words());
  EXPECT_THAT(lyrics_facet(remote).unavailable(), HasSubstr("needs a token"));
}

TEST_F(Lyrics, RelateStylesWithNoAudioAndNoCatalogue) {
  const fs::path page = folder / "styles.html";
  const auto styles = ask<v1::GetStylesResponse>(
      {"styles", "--by", "lyrics", "--metadata", write_lyrics_table(), "--html", page});
  EXPECT_THAT(styles.styles(), ElementsAre("</script>Blues", "Shanty"));
  EXPECT_EQ(styles.accuracy_by_artist(), 1);
  EXPECT_THAT(styles.confusion(0).values(), ElementsAre(5, 0));
  EXPECT_THAT(styles.similarity(0).values(), ElementsAre(1, 0));
  EXPECT_THAT(read_file(page), ::testing::AllOf(HasSubstr("Shanty"), Not(HasSubstr("</script>B"))));
  EXPECT_FALSE(fs::exists(db));
  EXPECT_EQ(akin({"styles", "--metadata", write_lyrics_table()}).status, 2);
  EXPECT_EQ(akin({"styles", "--html", first}).status, 2);
}

TEST_F(Lyrics, RelateStylesThroughAServerAsTheCatalogueChanges) {
  for (unsigned n = 0; n < 10; ++n) write_wav(music / std::format("{}.wav", n), {song(n, 2)});
  index({"--metadata", write_lyrics_table()});
  serve();
  const Arguments remote = {"styles", "--by", "lyrics", "--server", address};
  EXPECT_EQ(output_of(command(remote)),
            output_of(command({"styles", "--by", "lyrics", "--metadata", write_lyrics_table()})));
  EXPECT_EQ(ask<v1::GetStylesResponse>({"styles", "--server", address}).by(),
            v1::GetStylesRequest::SOUND);

  output_of(
      command({"update", ask<v1::Track>({"tracks", "first"}).id(), "genre=Shanty", "lyrics=haul"}));
  EXPECT_EQ(ask<v1::GetStylesResponse>(remote).songs(), 11);
}

}  // namespace
}  // namespace akin::testing
