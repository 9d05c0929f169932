#include "tests/integration/collection.h"

namespace akin::testing {
namespace {

using Query = Collection;
using Answer = v1::FindSimilarResponse;

TEST_F(Query, AnIdAFileAndWordsGiveOneAnswer) {
  index_songs(8);
  const auto by_id = ask<Answer>({"similar", "3", "-k", "4"});
  ASSERT_EQ(by_id.matches_size(), 4);
  EXPECT_EQ(by_id.matches(0).track().id(), "7") << "the other song on the same instrument";
  for (const std::string& seed : {(music / "3.wav").string(), std::string("band d song 3")}) {
    const auto answer = ask<Answer>({"similar", seed, "-k", "4"});
    ASSERT_EQ(answer.matches_size(), 4);
    for (int i = 0; i < 4; ++i) {
      EXPECT_EQ(answer.matches(i).track().id(), by_id.matches(i).track().id());
      EXPECT_NEAR(answer.matches(i).score(), by_id.matches(i).score(), 1e-4);
    }
  }
}

TEST_F(Query, WordsThatFitSeveralTracksListThem) {
  index_songs(5);
  const Outcome outcome = akin({"similar", "band b"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, ::testing::AllOf(HasSubstr("Song 1"), HasSubstr("Song 5")));
  EXPECT_EQ(outcome.out, "");
}

TEST_F(Query, RefinementFindsATuneInAnotherKeyTempoAndInstrument) {
  for (unsigned n = 4; n <= 48; n += 4)
    write_wav(music / (std::to_string(n) + ".wav"), {song(n, 16)});
  const Tune tune{.seed = 99};
  const auto seed = write_wav(music / "seed.wav", {play(tune)});
  const auto cover =
      write_wav(music / "cover.wav",
                {play(tune, {.timbre = Timbre::reed, .semitones = 3, .tempo_bpm = 129.6})});
  index();

  const auto by_sound = ask<Answer>({"similar", seed, "-k", "5", "--no-refine"});
  for (const v1::Match& match : by_sound.matches()) EXPECT_NE(match.track().path(), cover);
  const v1::Match best = ask<Answer>({"similar", seed}).matches(0);
  EXPECT_EQ(best.track().path(), cover);
  ASSERT_EQ(best.passages_size(), 1);
  EXPECT_EQ(best.passages(0).semitones(), 3);
  EXPECT_NEAR(best.passages(0).tempo_ratio(), 1.08, 0.02);
}

TEST_F(Query, NeighborsAreWhatSimilarRanksAndStayTextInASpreadsheet) {
  index_songs(5);
  index({"--metadata", write_file(music / "ids.csv", "path,id\n1.wav,\"=SUM(1,2)\"\n")});
  const std::vector<std::string> lines = lines_of(akin({"neighbors", "-k", "2"}).out);
  ASSERT_EQ(lines.size(), 1 + 5 * 2);
  EXPECT_EQ(lines[0], "seed_id,seed_path,rank,id,path,score");
  const v1::Track best = ask<Answer>({"similar", "=SUM(1,2)"}).matches(0).track();
  EXPECT_THAT(lines[1], ::testing::StartsWith("\"'=SUM(1,2)\"," + (music / "1.wav").string() +
                                              ",1," + best.id() + ','));
}

TEST_F(Query, DescribeNeedsNoCatalogue) {
  const auto file = write_wav(music / "a.wav", {joined({silence(3), play({}, {.semitones = 6})})});
  const auto track = ask<v1::Track>({"describe", file});
  EXPECT_NEAR(track.tempo_bpm(), 120, 1);
  EXPECT_THAT(track.key(), ::testing::AnyOf("F# major", "D# minor"));
  EXPECT_NEAR(track.beat_times(0), 3, 0.55) << "times count from the start of the file";
  EXPECT_FALSE(std::filesystem::exists(db));
}

TEST_F(Query, BracketsInAnArgumentAreText) {
  index_songs(1);
  EXPECT_THAT(akin({"describe", "[Live, 1999]"}).err, HasSubstr("skipped [Live, 1999]: "));
  EXPECT_THAT(akin({"similar", "[Live, 1999]"}).err, HasSubstr("'[Live, 1999]' is not"));
}

TEST_F(Query, ExitStatusTellsFailureFromWrongUsage) {
  EXPECT_EQ(akin({"status"}).status, 1);
  EXPECT_EQ(akin({"similar"}).status, 2);
  EXPECT_EQ(akin({"similar", "1", "-k", "0"}).status, 2);
  EXPECT_EQ(akin({"refit", "--server", "127.0.0.1:1"}).status, 2);
  EXPECT_EQ(akin({"index", folder.path(), "--excerpt", "soon"}).status, 2);
  EXPECT_THAT(akin({"similar", "--help"}).out, HasSubstr("Example:\n  akin similar"));
}

}  // namespace
}  // namespace akin::testing
