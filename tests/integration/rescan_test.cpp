#include <csignal>

#include "common/catalog/scan_memory.h"
#include "common/catalog/track_writes.h"
#include "tests/integration/untidy.h"

namespace akin::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::Key;

using Rescan = Untidy;

TEST_F(Rescan, NeverDecodesAFileThatWasMovedOrRetagged) {
  const Arguments names = {"a.mp3", "b.flac", "c.m4a", "d.opus"};
  for (unsigned n = 0; n < names.size(); ++n) add_song(n, names[n]);
  index();
  const auto before = tracks();
  for (const std::string& name : names) {
    convert(music / name, folder / "new" / name, {"-c", "copy", "-metadata", "title=New"});
    fs::remove(music / name);
  }
  fs::rename(folder / "new/a.mp3", music / "a.mp3");
  fs::rename(folder / "new", music / "new");
  EXPECT_THAT(index_without_decoding(), HasSubstr("0 added, 1 updated, 3 moved"));

  fs::rename(music, folder / "mounted");
  music = folder / "mounted";
  EXPECT_THAT(index_without_decoding(), AllOf(HasSubstr("4 moved"), Not(HasSubstr("missing"))));
  for (const auto& [path, track] : tracks()) {
    EXPECT_EQ(track.id(), before.at(fs::path(path).filename()).id());
    EXPECT_EQ(track.title(), "New");
  }
}

TEST_F(Rescan, IdsFollowTheAudioWhenNamesShift) {
  index_songs(3);
  fs::rename(music / "3.wav", music / "4.wav");
  fs::rename(music / "2.wav", music / "3.wav");
  fs::rename(music / "1.wav", music / "2.wav");
  add_song(9, "1.wav");
  EXPECT_THAT(index(), HasSubstr("1 added, 0 updated, 3 moved"));
  EXPECT_EQ(tracks().at("2.wav").id(), "1");
  EXPECT_EQ(tracks().at("4.wav").id(), "3");
}

TEST_F(Rescan, CopiesKeepTheirOwnIdsWhenAllMove) {
  add_song(1, "x/a.wav");
  add_song(1, "y/a.wav");
  index();
  const std::string id = tracks().at("y/a.wav").id();
  fs::rename(music, folder / "mounted");
  music = folder / "mounted";
  fs::rename(music / "x", music / "z");
  index_without_decoding();
  EXPECT_EQ(track_count(), 2);
  EXPECT_THAT(id, ::testing::AnyOf(tracks().at("y/a.wav").id(), tracks().at("z/a.wav").id()));
}

TEST_F(Rescan, PicksUpChangedMetadata) {
  index_songs(2);
  const auto table = write_file(music / "new.csv", "path,title\n1.wav,Renamed\n2.wav,Song 2\n");
  EXPECT_THAT(index_without_decoding({"--metadata", table}), HasSubstr("1 updated"));
  EXPECT_EQ(tracks().at("1.wav").title(), "Renamed");
}

TEST_F(Rescan, KeepsATrackWhoseFileIsSpoiled) {
  index_songs(2);
  write_file(music / "1.wav", "oops");
  EXPECT_THAT(index(), HasSubstr("1 track missing"));
  add_song(7, "1.wav");
  EXPECT_THAT(index(), Not(HasSubstr("missing")));
  EXPECT_EQ(tracks().at("1.wav").title(), "Song 1");
}

TEST_F(Rescan, RetryDecodesOnlySkippedAndDamagedFiles) {
  add_song(1, "good.wav");
  write_wav(music / "silent.wav", {silence(3)});
  fs::resize_file(add_song(2, "cut.mp3"), 20'000);
  index();
  const std::string id = tracks().at("cut.mp3").id();
  EXPECT_THAT(run(faulty("decoding", "", {"index", music, "--retry"})).err,
              AllOf(HasSubstr("silent.wav: the decoder crashed"),
                    HasSubstr("cut.mp3: the decoder crashed"), Not(HasSubstr("good.wav"))));
  EXPECT_THAT(index({"--retry"}), HasSubstr("silent.wav: the audio is silent"));
  EXPECT_EQ(tracks().at("cut.mp3").id(), id);
}

TEST_F(Rescan, TheSameSamplesAtAnotherRateAreNewAudio) {
  write_wav(music / "a.wav", {song(1)});
  index();
  const double seconds = tracks().at("a.wav").duration_seconds();
  write_wav(music / "a.wav", {song(1)}, sample_rate_hz / 2);
  index();
  EXPECT_NEAR(tracks().at("a.wav").duration_seconds(), 2 * seconds, 0.1);
}

TEST_F(Rescan, FollowsAMoveAmongManyFilesThatStartAlike) {
  for (unsigned n = 0; n < 10; ++n) {
    write_wav(music / (std::to_string(n) + ".wav"), {joined({silence(1), song(n, 2)})});
  }
  index();
  fs::rename(music / "9.wav", music / "moved.wav");
  write_wav(music / "new.wav", {joined({silence(1), song(10, 2)})});
  EXPECT_THAT(index(), HasSubstr("1 added, 0 updated, 1 moved"));
}

using Prune = Untidy;

TEST_F(Prune, AFolderThatIsAllExcludedIsNoUnmountedDrive) {
  index_songs(2);
  fs::remove(music / "1.wav");
  EXPECT_THAT(akin({"index", music, "--exclude", "*.wav", "--prune"}).err,
              AllOf(HasSubstr("pruned 1 missing"), HasSubstr("undoes it: *.wav")));
}

TEST_F(Prune, ExcludedLeftoversDoNotHideAnUnmountedDrive) {
  add_song(1, "a.wav");
  index({"--exclude", "*.txt", "--exclude", "scans"});
  fs::remove(music / "a.wav");
  write_file(music / "not-mounted.txt", "");
  write_file(music / "scans/front.jpg", "");
  EXPECT_THAT(akin({"index", music, "--prune"}).err, HasSubstr("not mounted"));
  EXPECT_EQ(track_count(), 1);
}

TEST_F(Prune, DeletesOnlyWhenAskedAndOnlyUnderThePathsGiven) {
  unsigned number = 0;
  for (const char* name : {"a/1.wav", "a/2.wav", "ab/3.wav", "ab/4.wav"}) add_song(++number, name);
  write_file(music / "a/bad.mp3", "");
  index();
  for (const char* name : {"a/1.wav", "ab/3.wav", "a/bad.mp3"}) fs::remove(music / name);
  EXPECT_THAT(index(), HasSubstr("2 tracks missing"));
  EXPECT_EQ(track_count(), 4);
  EXPECT_TRUE(skip_reasons().empty());
  EXPECT_THAT(akin({"index", music / "a", "--prune"}).err, HasSubstr("pruned 1 missing track"));
  EXPECT_THAT(tracks(), ElementsAre(Key("a/2.wav"), Key("ab/3.wav"), Key("ab/4.wav")));
}

TEST_F(Prune, RefusesWhenADriveLooksUnmounted) {
  add_song(1, "local.wav");
  add_song(2, "nas/album/a.wav");
  add_song(3, "usb/b.wav");
  index();
  const auto expect_refusal = [&](const fs::path& root, const std::string& drive) {
    const Outcome outcome = akin({"index", root, "--prune"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr(drive + " looks like a drive that is not mounted"));
    EXPECT_EQ(track_count(), 3);
  };
  fs::rename(music / "nas/album", folder / "album");
  expect_refusal(music, "nas");
  fs::rename(folder / "album", music / "nas/album");

  fs::remove(music / "usb/b.wav");
  expect_refusal(music / "usb", "usb");
  Catalog catalog(db);
  add_mount_point(catalog, music / "usb");
  fs::remove(music / "usb");
  expect_refusal(music, "usb");

  output_of(command({"remove", music / "usb"}));
  index({"--prune"});
}

TEST_F(Prune, SparesWhatCouldNotBeRead) {
  index_songs(3);
  fs::create_directory(music / "locked");
  fs::rename(music / "1.wav", music / "locked/1.wav");
  index();
  fs::rename(music / "2.wav", music / "flaky.wav");
  run(faulty("read-error", "flaky", {"index", music, "--prune"}));
  fs::permissions(music / "locked", fs::perms::none);
  unprivileged({"index", music, "--prune"});
  fs::permissions(music / "locked", fs::perms::owner_all);
  EXPECT_EQ(tracks().at("locked/1.wav").id(), "1");
  EXPECT_EQ(tracks().at("flaky.wav").id(), "2");
}

TEST_F(Prune, LeavesATrackThatHasNoFile) {
  index_songs(1);
  Catalog catalog(db);
  add_track(catalog, {.id = "sent", .path = music / "label.wav", .is_upload = true},
            analysis_of(song(2)).fingerprint);
  EXPECT_THAT(index({"--prune"}), Not(HasSubstr("missing")));
  EXPECT_EQ(track_count(), 2);
}

using Remove = Untidy;

TEST_F(Remove, KeepsAFileOutUntilItIsNamedAgain) {
  index_songs(3);
  const std::string audio = read_file(music / "2.wav");
  EXPECT_THAT(akin({"remove", "1", music / "2.wav"}).err, HasSubstr("removed 2 tracks"));
  EXPECT_EQ(similar("3").matches_size(), 0);
  fs::rename(music / "1.wav", music / "moved.wav");
  EXPECT_THAT(index_without_decoding({"--retry"}), HasSubstr("left out 2 removed tracks"));
  EXPECT_THAT(index({music / "moved.wav"}), HasSubstr("1 added"));
  EXPECT_THAT(tracks(), ElementsAre(Key("3.wav"), Key("moved.wav")));
  EXPECT_TRUE(read_file(music / "2.wav") == audio);
}

TEST_F(Remove, TakesAllOrNothing) {
  index_songs(2);
  for (const char* unknown : {"nonsense", ""}) EXPECT_EQ(akin({"remove", "1", unknown}).status, 1);
  EXPECT_EQ(track_count(), 2);
}

TEST_F(Remove, TakesAFolderThroughAServer) {
  add_song(3, "books/a.wav");
  add_song(4, "books-about-music/b.wav");
  index_songs(2);
  Process server(command({"serve", "--listen", "127.0.0.1:0"}));
  const std::string address = server.await_log("gRPC on ");
  EXPECT_EQ(
      ask<v1::RemoveTracksResponse>({"remove", music / "books/", "--server", address}).removed(),
      1);
  EXPECT_EQ(track_count(), 3);
}

}  // namespace
}  // namespace akin::testing
