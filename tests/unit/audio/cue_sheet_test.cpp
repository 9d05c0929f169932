#include "common/audio/cue_sheet.h"

#include "tests/support/errors.h"

namespace akin::testing {
namespace {

TEST(CueSheets, AreReadHoweverTheyWereWritten) {
  const auto tags = [](const char* number, const char* title) {
    return Tags{{"artist", "A"},
                {"album_artist", "A"},
                {"year", "1999"},
                {"track_number", number},
                {"title", title}};
  };
  const CueEntries expected = {{0, tags("1", "12\" mix")}, {62.2, tags("2", "Two words")}};
  for (const char* text :
       {"REM DATE 1999\nPERFORMER \"A\"\nFILE \"a b.ape\" APE\n  TRACK 01 AUDIO\n"
        "    TITLE \"12\" mix\"\n    INDEX 01 00:00:00\n  TRACK 02 AUDIO\n    TITLE \"Two words\"\n"
        "    INDEX 00 01:00:00\n    INDEX 01 01:02:15\n  TRACK 03 MODE1/2352\n",
        "\xEF\xBB\xBFperformer A\r\nrem date \"1999-01-02\"\r\nfile C:\\rips\\a b.ape wave\r\n"
        "track\t1\taudio\r\ntitle 12\" mix\r\nindex 1 0:0:0\r\n\r\n"
        "track 2 audio\r\ntitle Two words\r\nindex 1 1:2:15"}) {
    EXPECT_EQ(parse_cue_sheet(text), (std::map<std::string, CueEntries>{{"a b.ape", expected}}));
  }
}

TEST(CueSheets, ATrackBelongsToTheFileThatHasItsStartAndNotItsGap) {
  const auto files = parse_cue_sheet(
      "FILE a.wav WAVE\nTRACK 01 AUDIO\nINDEX 01 00:00:00\nTRACK 02 AUDIO\nTITLE B\n"
      "INDEX 00 03:00:00\nFILE b.wav WAVE\nINDEX 01 00:00:00\n");
  EXPECT_TRUE(cuts_of(files.at("a.wav")).empty());
  EXPECT_EQ(files.at("b.wav").at(0).tags.at("title"), "B");
}

TEST(CueSheets, NameTheLineThatMakesNoSense) {
  const std::string start = "FILE a.wav WAVE\nTRACK 01 AUDIO\nINDEX 01 01:00:00\nTRACK 02 AUDIO\n";
  const auto parsing = [](const std::string& text) { return [=] { parse_cue_sheet(text); }; };
  constexpr auto invalid = Error::Kind::invalid_argument;
  EXPECT_THAT(parsing(start), Fails(invalid, "line 4: the track has no FILE and INDEX 01"));
  EXPECT_THAT(parsing(start + "INDEX 01 2:00"), Fails(invalid, "line 5: the time"));
  EXPECT_THAT(parsing(start + "INDEX 01 00:30:00"), Fails(invalid, "line 4: the track does not"));
  EXPECT_THAT(parsing("<html>"), Fails(invalid, "no audio track"));
}

}  // namespace
}  // namespace akin::testing
