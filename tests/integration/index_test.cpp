#include "tests/integration/collection.h"

namespace akin::testing {
namespace {

using Index = Collection;

TEST_F(Index, StoresWhatTheTableGives) {
  index_songs(3);
  const auto track = ask<v1::Track>({"tracks", "song", "2"});
  EXPECT_EQ(track.id(), "2");
  EXPECT_EQ(track.path(), music / "2.wav");
  EXPECT_EQ(track.artist(), "Band C");
  EXPECT_EQ(track.attributes().at("mood"), "calm");
  EXPECT_NEAR(track.tempo_bpm(), 118, 2);
}

TEST_F(Index, IdsAndValuesSurviveARescanWithoutTheTable) {
  index_songs(3);
  std::filesystem::rename(music / "1.wav", music / "moved.wav");
  write_wav(music / "2.wav", {song(9)});
  EXPECT_THAT(index(), HasSubstr("0 added, 1 updated, 1 moved, 1 unchanged"));
  EXPECT_EQ(ask<v1::Track>({"tracks", "song 1"}).path(), music / "moved.wav");
  EXPECT_EQ(ask<v1::Track>({"tracks", "song 2"}).id(), "2");
}

TEST_F(Index, SkipsABadFileWithItsReason) {
  write_file(music / "page.mp3", "<html>Not found</html>");
  EXPECT_EQ(akin({"index", music}).status, 1);
  index_songs(1);
  const auto skipped = ask<v1::SkippedFile>({"tracks", "--skipped"});
  EXPECT_EQ(skipped.path(), music / "page.mp3");
  EXPECT_THAT(skipped.reason(), HasSubstr("audio"));
  EXPECT_EQ(ask<v1::Status>({"status"}).tracks(), 1);
}

TEST_F(Index, RemembersItsSettingsAndRefusesOthers) {
  index_songs(2, {"--excerpt", "1:5"});
  index();
  EXPECT_EQ(ask<v1::Status>({"status"}).excerpt(), "1:5");
  EXPECT_THAT(akin({"index", music, "--excerpt", "0:5"}).err,
              HasSubstr("made with the excerpt 1:5"));
  EXPECT_EQ(akin({"index", music, "--fingerprint", "classic"}).status, 1);
}

TEST_F(Index, TheClassicFingerprintWorksOnShortClips) {
  index_songs(8, {"--fingerprint", "classic"});
  EXPECT_EQ(ask<v1::Status>({"status"}).excerpt(), "60:60");
  EXPECT_EQ(ask<v1::FindSimilarResponse>({"similar", "1"}).matches_size(), 7);
}

TEST_F(Index, RefusesAnIdThatAnotherFileHas) {
  index_songs(2);
  const auto table = write_file(music / "clash.csv", "path,id\n2.wav,1\n");
  EXPECT_THAT(akin({"index", music, "--metadata", table}).err,
              HasSubstr("line 2: the id '1' already"));
  index({"--metadata", write_file(music / "swap.csv", "path,id\n2.wav,1\n1.wav,2\n")});
  EXPECT_EQ(ask<v1::Track>({"tracks", "song 1"}).id(), "2");
  EXPECT_EQ(ask<v1::Track>({"tracks", "song 2"}).id(), "1");
}

}  // namespace
}  // namespace akin::testing
