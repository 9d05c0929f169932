#include <sys/stat.h>

#include <format>

#include "common/core/joined.h"
#include "common/core/text.h"
#include "tests/integration/untidy.h"

namespace akin::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::Key;

using OddFolders = Untidy;

TEST_F(OddFolders, PassesOverWhatIsNotMusicAndCountsIt) {
  add_song(1, "a.wav");
  const fs::path outside = write_wav(folder / "outside.wav", {song(2)});
  for (const char* name : {"cover.JPG", "back.jpg", "rip.log", "._a.wav", "@eaDir/a.wav/thumb.jpg",
                           "#recycle/old.wav", "$RECYCLE.BIN/S-1/old.wav", ".Trash-1000/old.wav"}) {
    write_file(music / name, read_file(outside));
  }
  const fs::path playlist = write_file(folder / "all.m3u", outside.string() + '\n');
  EXPECT_THAT(index({playlist}), AllOf(HasSubstr("passed over: 3 .jpg, 1 .log, 1 .m3u, 4 .wav"),
                                       HasSubstr("1 added"), HasSubstr("0 skipped")));
}

TEST_F(OddFolders, RemembersWhatToExclude) {
  for (const char* name : {"a.wav", "a.demo.wav", "Podcasts/b.wav", "x/live/c.wav", "live/d.wav"}) {
    add_song(1, name);
  }
  index({"--exclude", "*.demo.*", "--exclude", "Podcasts/", "--exclude", "x/live"});
  EXPECT_THAT(index(), HasSubstr("passed over: 3 .wav"));
  EXPECT_THAT(tracks(), ElementsAre(Key("a.wav"), Key("live/d.wav")));
  EXPECT_THAT(index({"--include", "Podcasts/"}), HasSubstr("1 added"));
  index({"--exclude", "a.wav", "--prune"});
  EXPECT_EQ(track_count(), 3) << "an excluded file is not a missing one";
}

TEST_F(OddFolders, KeepsEveryOutputValidWhateverNamesAndTagsHold) {
  const std::string nasty = "=\"q\",\n\x1B[2J\xE9";
  add_song(1, nasty + ".flac", {"-metadata", "title=" + nasty, "-metadata", "artist=\xFF\xC2\x9B"});
  add_song(2, "plain.wav");
  write_file(music / (nasty + ".mp3"), "");
  const std::string log = index();

  const std::string id = tracks().at("plain.wav").id();
  for (const std::string& text : {log, akin({"tracks"}).out, akin({"tracks", "--skipped"}).out,
                                  akin({"similar", id}).out, akin({"tracks", "--json"}).out}) {
    EXPECT_TRUE(is_utf8(text)) << text;
    EXPECT_THAT(text, AllOf(HasSubstr("[2J"), Not(HasSubstr("\x1B")), Not(HasSubstr("\xC2\x9B"))));
  }
  EXPECT_EQ(similar(id).matches(0).track().title(), "=\"q\",\n\x1B[2Jé");
  EXPECT_THAT(akin({"neighbors"}).out,
              HasSubstr('"' + music.string() + "/=\"\"q\"\",\n\x1B[2J\uFFFD.flac\""));
  EXPECT_THAT(index_without_decoding(), HasSubstr("2 unchanged"));
  EXPECT_THAT(akin({"remove", music / (nasty + ".flac")}).err, HasSubstr("removed 1 track"));
}

TEST_F(OddFolders, TakesEachFileOnceAndReportsTheUnreadable) {
  const fs::path file = add_song(1, "real/a.wav");
  fs::create_directory_symlink(music, music / "real/loop");
  fs::create_symlink("self", music / "self");
  fs::create_symlink(file, music / "link.wav");
  fs::create_hard_link(file, music / "real/hard.wav");
  ASSERT_EQ(::mkfifo((music / "pipe.mp3").c_str(), 0600), 0);
  ASSERT_EQ(::mkfifo((music / "real/pipe.cue").c_str(), 0600), 0);
  add_song(2, "locked/b.wav");
  fs::permissions(music / "locked", fs::perms::none);
  const Outcome outcome = unprivileged({"index", music, music / "real", file});
  fs::permissions(music / "locked", fs::perms::owner_all);

  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("locked: Permission denied"),
                                 HasSubstr("pipe.mp3: not a regular file")));
  EXPECT_THAT(akin({"index", music / "link.wav"}).err, HasSubstr("1 unchanged"));
  EXPECT_THAT(akin({"index", music / "real/hard.wav"}).err, HasSubstr("1 unchanged"));
  EXPECT_THAT(tracks(), ElementsAre(Key("real/a.wav")));
}

/// Songs 1 to 3, cut to eight seconds each, in one file.
class CueSheet : public Untidy {
 protected:
  CueSheet() {
    convert(write_wav(folder / "album.wav", {joined({piece(1), piece(2), piece(3)})}), album,
            {"-metadata", "title=Whole", "-metadata", "genre=Tagged"});
    write_sheet("Two");
  }

  static Signal piece(unsigned number) {
    Signal signal = song(number, 8);
    signal.resize(8 * sample_rate_hz);
    return signal;
  }

  void write_sheet(const std::string& second_title, const std::string& third_start = "00:16:00") {
    write_file(sheet,
               std::format("PERFORMER \"Band\"\nTITLE \"LP\"\nFILE \"Album.wav\" WAVE\n"
                           "TRACK 01 AUDIO\nTITLE \"One\"\nINDEX 01 00:00:00\n"
                           "TRACK 02 AUDIO\nTITLE \"{}\"\nPERFORMER \"Guest\"\nINDEX 01 00:08:00\n"
                           "TRACK 03 AUDIO\nTITLE \"Three\"\nINDEX 01 {}\n",
                           second_title, third_start));
  }

  v1::Track titled(const std::string& title) { return ask<v1::Track>({"tracks", title}); }

  fs::path album = music / "album.flac";
  fs::path sheet = music / "album.cue";
};

TEST_F(CueSheet, GivesOneTrackForEachEntry) {
  for (unsigned n = 1; n <= 6; ++n) write_wav(music / std::format("{}.wav", n), {piece(n)});
  EXPECT_THAT(index(), HasSubstr("9 added"));
  const v1::Track second = titled("two");
  EXPECT_EQ(second.artist(), "Guest");
  EXPECT_EQ(second.album(), "LP");
  EXPECT_EQ(second.genre(), "Tagged");
  EXPECT_EQ(second.start_seconds(), 8);
  EXPECT_EQ(second.duration_seconds(), 8);
  EXPECT_EQ(titled("three").artist(), "Band");
  EXPECT_EQ(similar(second.id()).matches(0).track().path(), music / "2.wav");
  for (const fs::path& named : {album, sheet}) {
    EXPECT_THAT(akin({"index", named}).err, HasSubstr("3 unchanged"));
  }
}

TEST_F(CueSheet, APlaylistStopsAtTheEndOfTheFirstEntry) {
  index();
  EXPECT_THAT(akin({"playlist", titled("one").id(), "-n", "1"}).out,
              HasSubstr("start-time=0.000\n#EXTVLCOPT:stop-time=8.000\n"));
}

TEST_F(CueSheet, TakesAnExcerptFromEachEntry) {
  for (unsigned n = 1; n <= 6; ++n) write_wav(music / std::format("{}.wav", n), {piece(n)});
  index({"--excerpt", "60:4"});
  const v1::Match best = similar(titled("three").id()).matches(0);
  EXPECT_EQ(best.track().path(), music / "3.wav");
  EXPECT_GT(best.score(), 0.9);
}

TEST_F(CueSheet, KeepsIdsThroughEditsAndMoves) {
  index();
  const std::string second = titled("two").id();
  const std::string third = titled("three").id();
  write_sheet("Deux");
  index_without_decoding();
  EXPECT_EQ(titled("deux").id(), second);
  write_sheet("Deux", "00:15:00");
  index();
  EXPECT_EQ(titled("deux").duration_seconds(), 7);
  fs::rename(music, folder / "elsewhere");
  music = folder / "elsewhere";
  EXPECT_THAT(index_without_decoding(), HasSubstr("3 moved"));
  EXPECT_EQ(titled("three").id(), third);
}

TEST_F(CueSheet, LosingTheSheetLosesNoTrack) {
  index();
  fs::remove(sheet);
  EXPECT_THAT(index(), HasSubstr("3 tracks missing"));
  write_sheet("Two");
  EXPECT_THAT(index_without_decoding({"--prune"}), HasSubstr("pruned 1 missing track"));
  EXPECT_EQ(track_count(), 3);
}

TEST_F(CueSheet, OneRemovedEntryStaysOutUntilNamed) {
  index();
  output_of(command({"remove", titled("two").id()}));
  write_sheet("Two", "00:15:00");
  EXPECT_THAT(index(), HasSubstr("left out 1 removed track"));
  EXPECT_THAT(index({sheet}), HasSubstr("1 added"));
}

TEST_F(CueSheet, ANewEntryShiftsNoIdAndNoRemoval) {
  index();
  const std::string third = titled("three").id();
  output_of(command({"remove", titled("two").id()}));
  std::string text = read_file(sheet);
  write_file(sheet, text.replace(text.find("00:08:00"), 8, "00:09:00"));
  index();
  write_file(sheet, text.insert(text.find("TRACK 02"),
                                "TRACK 09 AUDIO\nTITLE \"New\"\nINDEX 01 00:04:00\n"));
  EXPECT_THAT(index(), AllOf(HasSubstr("1 added"), HasSubstr("left out 1")));
  EXPECT_EQ(titled("three").id(), third);
  EXPECT_EQ(titled("new").start_seconds(), 4);
  EXPECT_EQ(akin({"tracks", "two"}).out, "");
}

TEST_F(CueSheet, AnEntrysIdCannotBeGivenToAnotherFile) {
  add_song(4, "b.wav");
  const auto table = write_file(music / "t.csv", "path,id\nalbum.flac,7\nb.wav,7.1\n");
  EXPECT_THAT(akin({"index", music, "--metadata", table}).err,
              HasSubstr("line 3: the id '7.1' is that of a cue entry"));
}

TEST_F(CueSheet, OneThatCannotBeReadCostsNoTrack) {
  index();
  fs::last_write_time(album, fs::last_write_time(album) + std::chrono::hours(1));
  fs::permissions(sheet, fs::perms::none);
  unprivileged({"index", music, "--prune"});
  EXPECT_EQ(track_count(), 3);
}

TEST_F(CueSheet, OneThatIsNotUtf8IsNamed) {
  write_sheet("Caf\xE9");
  EXPECT_THAT(index(),
              AllOf(HasSubstr("album.cue is in an unknown encoding"), HasSubstr("3 added")));
}

TEST_F(CueSheet, ReportsWhatIsNotThere) {
  write_sheet("Two", "59:00:00");
  write_file(music / "lost.cue", "FILE \"lost.ape\" WAVE\nTRACK 01 AUDIO\nINDEX 01 00:00:00\n");
  EXPECT_THAT(
      index(),
      AllOf(HasSubstr("lost.cue: the cue sheet names 'lost.ape', which is missing"),
            HasSubstr("cue entry 3: it starts after the audio ends"), HasSubstr("2 added")));
}

using Fma = Untidy;

TEST_F(Fma, IsIndexedAsDownloaded) {
  add_song(1, "000/000002.mp3");
  add_song(2, "155/155066.mp3", {"-t", "1.5"});
  write_file(music / "099/099134.mp3",
             "ID3\3" + std::string(5, '\0') + '\x20' + std::string(32, '\0'));
  write_file(music / "checksums", "0123456789abcdef  000/000002.mp3\n");
  std::string table =
      ",album,album,album,artist,artist,set,track,track,track\n"
      ",id,information,title,id,name,subset,genre_top,information,title\n"
      "track_id,,,,,,,,,\n"
      "2,1,\"<p>Two\nlines, \"\"quoted\"\"</p>\",An Album,1,An Artist,small,Hip-Hop,,A Title\n";
  for (int id = 48'748; id <= 155'320; ++id) {
    table += std::format("{0},1,\"a\nb\",Album,1,Artist,large,,,Title {0}\n", id);
  }
  const std::string log =
      index({"--metadata", write_file(folder / "fma_metadata/tracks.csv", table)});
  EXPECT_THAT(log, Not(HasSubstr("no file for")));

  const auto found = tracks();
  ASSERT_EQ(found.size(), 2);
  const v1::Track& track = found.at("000/000002.mp3");
  EXPECT_THAT((Arguments{track.id(), track.title(), track.artist(), track.album(), track.genre()}),
              ElementsAre("2", "A Title", "An Artist", "An Album", "Hip-Hop"));
  EXPECT_EQ(found.at("155/155066.mp3").id(), "155066");
  EXPECT_TRUE(skip_reasons().contains("099/099134.mp3"));
}

TEST_F(Fma, AnAmbiguousTableStopsTheRunBeforeAnythingIsWritten) {
  add_song(1, "000/000002.wav");
  const auto table = write_file(folder / "tracks.csv",
                                ",album,artist,track,track\n,title,name,genre_top,title\n"
                                "track_id,,,,\n2,A,B,C,D\n2,A,B,C,Other\n");
  EXPECT_THAT(akin({"index", music, "--metadata", table}).err, HasSubstr("line 5"));
  EXPECT_FALSE(fs::exists(db));
}

}  // namespace
}  // namespace akin::testing
