#include <set>

#include "tests/integration/collection.h"

namespace akin::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::UnorderedElementsAre;

/// Songs 1 to 12. Those four apart share an instrument, an artist and a genre.
class Recommend : public Collection {
 protected:
  Recommend() { index_songs(12); }

  std::vector<int> similar(Arguments arguments) const {
    arguments.insert(arguments.begin(), "similar");
    const auto answer = ask<v1::FindSimilarResponse>(arguments);
    std::vector<int> ids;
    for (const v1::Match& match : answer.matches()) ids.push_back(std::stoi(match.track().id()));
    return ids;
  }

  std::vector<int> playlist(Arguments arguments) const {
    arguments.insert(arguments.begin(), "playlist");
    const auto answer = ask<v1::MakePlaylistResponse>(arguments);
    std::vector<int> ids;
    for (const v1::Track& track : answer.tracks()) ids.push_back(std::stoi(track.id()));
    return ids;
  }
};

TEST_F(Recommend, SeveralSeedsEachGetTheirShare) {
  EXPECT_THAT(similar({"1", "2", "-k", "4"}), UnorderedElementsAre(5, 9, 6, 10));
  EXPECT_THAT(similar({"1", "2", "-k", "2", "--weight", "1", "--weight", "9"}),
              UnorderedElementsAre(6, 10));
}

TEST_F(Recommend, AnAvoidedSeedPushesItsLikeDown) {
  const int next_best = similar({"1", "--exclude-seed-artist"})[0];
  const std::vector<int> steered =
      similar({"1", "--exclude-seed-artist", "--avoid", std::to_string(next_best)});
  ASSERT_EQ(steered.size(), 8);
  EXPECT_NE(steered[0] % 4, next_best % 4);
}

TEST_F(Recommend, FiltersGiveEveryTrackThatPasses) {
  index({"--metadata", write_file(music / "more.csv",
                                  "path,year,Sales Territory\n2.wav,1999,US;CA\n"
                                  "3.wav,2005-06-01,\"de, ca\"\n4.wav,,CAT\n")});
  EXPECT_THAT(similar({"1", "--genre", "style c"}), UnorderedElementsAre(2, 6, 10));
  EXPECT_THAT(similar({"1", "--where", "sales territory=CA"}), UnorderedElementsAre(2, 3));
  EXPECT_THAT(similar({"1", "--year", ":2004"}), ElementsAre(2));
  EXPECT_THAT(similar({"1", "--tempo", "116:120", "--artist", "Band C"}), ElementsAre(2));
  EXPECT_THAT(
      similar({"1", "--only-id", "7", "--only-id", "8", "--only-id", "x", "--exclude-id", "8"}),
      ElementsAre(7));
  EXPECT_THAT(similar({"1", "--duration", "600:"}), ElementsAre());
  EXPECT_THAT(akin({"similar", "1", "--key", "Bb major"}).err, HasSubstr("filter.keys"));
}

TEST_F(Recommend, LimitsEachArtistButNotTheUnknown) {
  EXPECT_EQ(similar({"1", "--max-per-artist", "1"}).size(), 4);
  for (const char* id : {"2", "6", "10"}) output_of(command({"update", id, "artist="}));
  EXPECT_EQ(similar({"1", "--max-per-artist", "1"}).size(), 6);
  EXPECT_EQ(similar({"2", "--exclude-seed-artist", "-k", "20"}).size(), 11);
}

TEST_F(Recommend, AlbumsOfOneNameInOneFolderAreOne) {
  for (const char* id : {"1", "2", "3"}) output_of(command({"update", id, "album=Hits"}));
  EXPECT_EQ(similar({"1", "--exclude-seed-album", "-k", "20"}).size(), 9);
  EXPECT_EQ(similar({"4", "--max-per-album", "1", "-k", "20"}).size(), 9);
}

TEST_F(Recommend, OneBadSeedFailsOnlyItsOwnEntry) {
  const Outcome outcome = akin({"similar", "--each", "1", "nothing", "2", "--json"});
  const std::vector<std::string> lines = lines_of(outcome.out);
  ASSERT_EQ(lines.size(), 3);
  using Result = v1::FindSimilarBatchResponse::Result;
  EXPECT_EQ(from_json<Result>(lines[1]).error().code(), "NOT_FOUND");
  EXPECT_EQ(to_json(from_json<Result>(lines[2]).response()),
            to_json(ask<v1::FindSimilarResponse>({"similar", "2"})));
}

TEST_F(Recommend, ARadioKeepsToTwoAnArtistAndToFilesThatExist) {
  std::filesystem::remove(music / "5.wav");
  const std::vector<int> ids = playlist({"1"});
  ASSERT_EQ(ids.size(), 8);
  EXPECT_EQ(std::set(ids.begin(), ids.end()).size(), 8);
  EXPECT_THAT(std::span(ids).first(2), ElementsAre(1, 9));
}

TEST_F(Recommend, APathRunsFromOneSoundToTheOther) {
  const std::vector<int> ids = playlist({"1", "--to", "2", "-n", "4"});
  ASSERT_EQ(ids.size(), 4);
  EXPECT_THAT((std::vector{ids[0], ids[1] % 4, ids[2] % 4, ids[3]}), ElementsAre(1, 1, 2, 2));
}

TEST_F(Recommend, APlaylistCanPointAtAnotherMount) {
  output_of(command({"update", "1", "title=Two\nlines"}));
  EXPECT_THAT(
      akin({"playlist", "1", "-n", "1", "--remount", music.string() + "=/Volumes/Music"}).out,
      ::testing::MatchesRegex(
          "#EXTM3U\n#EXTINF:[0-9]+,Band B - Two lines\n/Volumes/Music/1.wav\n"));
}

}  // namespace
}  // namespace akin::testing
