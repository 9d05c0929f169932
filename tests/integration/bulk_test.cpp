#include "tests/integration/untidy.h"

namespace akin::testing {
namespace {

using ::testing::AllOf;

class Bulk : public Untidy {
 protected:
  Outcome extract(const std::string& rows, const std::string& name, Arguments options = {}) const {
    const fs::path table = write_file(music / "tracks.csv", "path,id,mood\n" + rows);
    options.insert(options.begin(), {"extract", table, "-o", parts / name});
    return akin(options);
  }

  std::string merge(const std::string& name = "") const {
    const Outcome outcome = akin({"merge", parts / name});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.err;
  }

  /// Each track with its matches, and the model's id.
  std::map<std::string, std::string> answers() const {
    std::map<std::string, std::string> all;
    for (const v1::Track& track : ask_all<v1::Track>({"tracks"})) {
      all[track.id()] = track.DebugString() + similar(track.id()).DebugString();
    }
    return all;
  }

  fs::path parts = folder / "parts";
};

TEST_F(Bulk, ShardsMergeIntoWhatIndexMakes) {
  add_song(1, "1.wav");
  add_song(2, "deep/2.flac", {"-metadata", "artist=Band"});
  add_song(3, "3.mp3");
  write_wav(music / "album.wav", {song(4, 8)});
  write_file(music / "album.cue",
             "FILE \"album.wav\" WAVE\nTRACK 01 AUDIO\nTITLE \"One\"\nINDEX 01 00:00:00\n"
             "TRACK 02 AUDIO\nINDEX 01 00:07:00\n");
  write_file(music / "broken.mp3", "not audio");
  const std::string rows =
      "1.wav,a,calm\ndeep/2.flac,,wild\n3.mp3,c,\nalbum.wav,lp,calm\nbroken.mp3,x,\n";
  for (const std::string shard : {"0", "1", "2"}) {
    EXPECT_EQ(extract(rows, shard + ".part", {"--shard", shard + "/3"}).status, 0);
  }
  EXPECT_FALSE(fs::exists(db));
  EXPECT_THAT(merge(), HasSubstr("5 added, 0 updated, 0 moved, 0 unchanged, 1 skipped"));
  EXPECT_THAT(merge(), HasSubstr("0 added, 0 updated, 0 moved, 5 unchanged, 1 skipped"));
  EXPECT_EQ(akin({"check"}).status, 0);
  EXPECT_THAT(index_without_decoding(), HasSubstr("5 unchanged"));
  const auto merged = answers();
  const auto skipped = skip_reasons();
  EXPECT_TRUE(merged.contains("lp.2"));

  db = folder / "indexed";
  index({"--metadata", music / "tracks.csv"});
  EXPECT_EQ(answers(), merged);
  EXPECT_EQ(skip_reasons(), skipped);
}

TEST_F(Bulk, CopiesStayApartWhereTheMusicIsNotMounted) {
  fs::copy_file(add_song(1, "1.wav"), music / "copy.wav");
  extract("1.wav,,\ncopy.wav,,\n", "0.part");
  fs::remove_all(music);
  EXPECT_THAT(merge(), HasSubstr("2 added"));
  EXPECT_THAT(merge(), HasSubstr("2 unchanged"));
  EXPECT_THAT(akin({"duplicates"}).out, HasSubstr("copy.wav"));
}

TEST_F(Bulk, AnIdFollowsItsAudioAndIsNeverTakenFromOtherAudio) {
  add_song(1, "1.wav");
  add_song(2, "2.wav");
  add_song(3, "3.wav");
  extract("1.wav,a,calm\n2.wav,b,\n", "0.part");
  merge();
  fs::rename(music / "1.wav", music / "moved.wav");
  extract("moved.wav,a,wild\n3.wav,b,\n", "1.part");
  EXPECT_THAT(merge("1.part"), AllOf(HasSubstr("1 moved"), HasSubstr("'b' already belongs to")));
  EXPECT_EQ(track_count(), 2);
  EXPECT_EQ(tracks().at("moved.wav").attributes().at("mood"), "wild");
  EXPECT_EQ(tracks().at("2.wav").id(), "b");
}

TEST_F(Bulk, ALaterPartUpdatesAndARemovedTrackStaysOut) {
  add_song(1, "1.wav");
  add_song(2, "2.wav");
  add_song(3, "3.wav");
  extract("1.wav,a,\n2.wav,b,\n3.wav,c,calm\n", "0.part");
  merge();
  akin({"remove", "b"});
  add_song(4, "1.wav");
  extract("1.wav,a,\n2.wav,b,\n3.wav,c,wild\n", "0.part");
  EXPECT_THAT(merge(), AllOf(HasSubstr("0 added, 2 updated"), HasSubstr("left out 1 removed")));
  EXPECT_EQ(track_count(), 2);
}

TEST_F(Bulk, AMissingFileIsReportedButAMissingBucketFails) {
  add_song(1, "1.wav");
  EXPECT_THAT(extract("1.wav,a,\nlost.wav,b,\n", "0.part").err, HasSubstr("1 not read"));
  EXPECT_THAT(merge(), HasSubstr("lost.wav: No such file"));
  EXPECT_EQ(extract("lost.wav,b,\n", "1.part").status, 1);
  EXPECT_EQ(std::distance(fs::directory_iterator(parts), {}), 1);
}

TEST_F(Bulk, AShardWithNoFilesIsAnEmptyPart) {
  add_song(1, "1.wav");
  EXPECT_EQ(extract("1.wav,a,\n", "0.part", {"--shard", "0/2"}).status, 0);
  EXPECT_THAT(merge(), HasSubstr("0 added"));
}

TEST_F(Bulk, ABackupDoesTheUpkeepThatAMergeLeft) {
  for (const unsigned n : {1, 2, 3}) add_song(n, std::to_string(n) + ".wav");
  extract("1.wav,a,\n", "0.part");
  merge();
  extract("2.wav,b,\n3.wav,c,\n", "1.part");
  akin({"merge", parts, "--store-only"});
  EXPECT_EQ(ask<v1::Status>({"status"}).model_tracks(), 1);
  akin({"backup", folder / "copy"});
  db = folder / "copy";
  EXPECT_EQ(ask<v1::Status>({"status"}).model_tracks(), 3);
}

TEST_F(Bulk, RefusesWrongOptions) {
  for (const std::string shard : {"2/2", "1", "0/0", "-1/2", "0/", "a/b", "0/2x"}) {
    EXPECT_EQ(extract("1.wav,a,\n", "0.part", {"--shard=" + shard}).status, 2) << shard;
  }
  EXPECT_THAT(extract("", "song.mp3").err, HasSubstr("ends in .part"));
}

TEST_F(Bulk, ResumingKeepsAPartOnlyWhileItsFilesValuesAndSettingsAreTheSame) {
  add_song(1, "1.wav");
  add_song(2, "2.wav");
  const auto is_kept = [&](const std::string& rows, Arguments options = {}) {
    options.emplace_back("--resume");
    return extract(rows, "0.part", options).err.contains("kept");
  };

  EXPECT_FALSE(is_kept("1.wav,a,calm\n"));
  EXPECT_TRUE(is_kept("1.wav,a,calm\n"));
  EXPECT_FALSE(is_kept("2.wav,a,calm\n"));
  EXPECT_FALSE(is_kept("2.wav,a,wild\n"));
  add_song(3, "2.wav");
  EXPECT_FALSE(is_kept("2.wav,a,wild\n"));
  EXPECT_FALSE(is_kept("2.wav,a,wild\n", {"--excerpt", "0:5"}));
}

}  // namespace
}  // namespace akin::testing
