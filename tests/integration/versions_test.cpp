#include "tests/integration/collection.h"

namespace akin::testing {
namespace {

using ::testing::ElementsAre;

class Versions : public Collection {
 protected:
  Versions() {
    for (unsigned n = 1; n <= 8; ++n)
      write_wav(music / (std::to_string(n) + ".wav"), {song(n, 24)});
  }

  v1::FindVersionsResponse versions_of(const Signal& signal) {
    return ask<v1::FindVersionsResponse>({"versions", write_wav(folder / "seed.wav", {signal})});
  }
};

TEST_F(Versions, FindsCoverTransposedUpAFourth) {
  index();
  const auto answer =
      versions_of(play({.seed = 3, .bars = 24}, {.semitones = 5, .tempo_bpm = 112}));
  EXPECT_EQ(answer.tracks_searched(), 8);
  ASSERT_EQ(answer.matches_size(), 8);
  EXPECT_EQ(answer.matches(0).track().path(), music / "3.wav");
  EXPECT_TRUE(answer.matches(0).is_version());
  EXPECT_EQ(answer.matches(0).passages(0).semitones(), -5);
  EXPECT_NEAR(answer.matches(0).passages(0).tempo_ratio(), 125.0 / 112, 0.03);
  EXPECT_FALSE(answer.matches(1).is_version());
  EXPECT_EQ(answer.matches(0).verdict(), v1::SAME_MUSIC);
  EXPECT_LT(answer.matches(0).chance(), 0.001);
  EXPECT_EQ(answer.matches(7).verdict(), v1::NOTHING_FOUND);
}

TEST_F(Versions, ThePassageIndexCanBeTurnedOffAndOn) {
  write_wav(music / "copy.wav", {cut(song(1, 24), 0.5, 44)});
  index({"--passage-index", "off"});
  index();
  EXPECT_FALSE(std::filesystem::exists(db / "base-1.passages.faiss"));
  EXPECT_EQ(ask<v1::FindSimilarResponse>({"similar", music / "2.wav"}).matches_size(), 7);
  EXPECT_THAT(akin({"versions", music / "2.wav"}).err, HasSubstr("refit --passage-index on"));
  EXPECT_EQ(akin({"check"}).status, 0);
  EXPECT_FALSE(ask<v1::Status>({"status"}).passage_index());

  output_of(command({"refit", "--passage-index", "on"}));
  EXPECT_TRUE(ask<v1::Status>({"status"}).passage_index());
  EXPECT_EQ(versions_of(cut(song(3, 24), 5, 20)).matches(0).track().path(), music / "3.wav");
}

TEST_F(Versions, PlacesABorrowedPassageInBothSongs) {
  index();
  const v1::Match best =
      versions_of(joined({cut(song(50, 16), 0, 25), cut(song(6, 24), 10, 20), song(51, 8)}))
          .matches(0);
  EXPECT_EQ(best.track().path(), music / "6.wav");
  EXPECT_NEAR(best.passages(0).seed_start_seconds(), 25, 2);
  EXPECT_NEAR(best.passages(0).start_seconds(), 10, 2);
}

TEST_F(Versions, FindingNothingIsNotCalledClearance) {
  index();
  const std::string out = akin({"versions", music / "1.wav"}).out;
  EXPECT_THAT(out, HasSubstr("No version found among 8 tracks. That is not clearance"));
  EXPECT_THAT(out, HasSubstr("below the threshold"));
}

TEST_F(Versions, ListsTheTrackThatAFileIsAnExactCopyOf) {
  index();
  std::filesystem::copy(music / "3.wav", folder / "copy.wav");
  const v1::Match first =
      ask<v1::FindVersionsResponse>({"versions", folder / "copy.wav"}).matches(0);
  EXPECT_EQ(first.track().path(), music / "3.wav");
  EXPECT_TRUE(first.is_version());
}

TEST_F(Versions, SaysWhenThereAreMoreThanItLists) {
  for (const int semitones : {1, 2, 3}) {
    write_wav(music / ("cover" + std::to_string(semitones) + ".wav"),
              {play({.seed = 3, .bars = 24}, {.semitones = semitones})});
  }
  index();
  EXPECT_THAT(akin({"versions", music / "3.wav", "-k", "2"}).out, HasSubstr("There are more"));
  EXPECT_THAT(akin({"versions", music / "3.wav", "-k", "3"}).out,
              HasSubstr("3 versions among 11 tracks:"));
}

TEST_F(Versions, EveryCommandAgreesOnWhatIsAVersion) {
  write_wav(music / "cover.wav", {play({.seed = 3, .bars = 24}, {.semitones = 2})});
  index(
      {"--metadata", write_file(music / "works.csv", "path,id,work\n3.wav,a,W\ncover.wav,b,W\n")});
  for (const v1::Match& match : {ask<v1::FindVersionsResponse>({"versions", "a"}).matches(0),
                                 ask<v1::FindSimilarResponse>({"similar", "a"}).matches(0)}) {
    EXPECT_EQ(match.track().id(), "b");
    EXPECT_TRUE(match.is_version());
  }
  EXPECT_THAT(akin({"neighbors", "--by", "version", "-k", "1"}).out, HasSubstr("3.wav,1,b,"));
  const auto evaluation = ask<v1::Evaluation>({"eval"});
  EXPECT_EQ(evaluation.version_mrr(), 1);
  EXPECT_EQ(evaluation.true_flags(), 2);
  EXPECT_TRUE(ask_all<v1::DuplicateGroup>({"duplicates"}).empty());
}

TEST_F(Versions, DuplicatesAreGroupedBestFirstAndShownOnce) {
  convert(music / "2.wav", music / "a-low.mp3", {"-b:a", "48k", "-af", "volume=0.3"});
  index();
  convert(music / "2.wav", music / "b-part.flac", {"-ss", "7", "-t", "20"});
  index();

  const auto groups = ask_all<v1::DuplicateGroup>({"duplicates"});
  ASSERT_EQ(groups.size(), 1);
  std::vector<std::string> listed;
  for (const v1::Track& track : groups[0].tracks()) {
    listed.push_back(std::filesystem::path(track.path()).stem().string() +
                     (track.partial() ? "!" : ""));
  }
  EXPECT_THAT(listed, ElementsAre("2", "a-low", "b-part!"));

  const auto count = [&](Arguments arguments) {
    arguments.insert(arguments.begin(), "similar");
    return ask<v1::FindSimilarResponse>(arguments).matches_size();
  };
  EXPECT_EQ(count({music / "1.wav"}), 7);
  EXPECT_EQ(count({music / "2.wav"}), 7);
  EXPECT_EQ(count({convert(music / "2.wav", folder / "outside.ogg")}), 7);
  EXPECT_EQ(count({music / "2.wav", "--keep-duplicates"}), 9);
  EXPECT_EQ(count({music / "1.wav", "--exclude-id", groups[0].tracks(1).id()}), 6);
}

}  // namespace
}  // namespace akin::testing
