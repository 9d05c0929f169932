#include <format>
#include <ranges>
#include <set>

#include "common/features/harmony/key.h"
#include "tests/integration/collection.h"

namespace akin::testing {
namespace {

using ::testing::Contains;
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
  EXPECT_THAT(akin({"similar", "1", "--key", "H major"}).err, HasSubstr("filter.keys"));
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

TEST_F(Recommend, FiltersLeaveOutAndTakeRangesOfAnyColumn) {
  index({"--metadata", write_file(music / "more.csv",
                                  "path,plays\n2.wav,9\n3.wav,10\n4.wav,-1.5\n5.wav,many\n")});
  EXPECT_THAT(similar({"1", "--range", "plays=9:10"}), UnorderedElementsAre(2, 3));
  EXPECT_THAT(similar({"1", "--range", "plays=:9", "--not", "genre=Style C"}), ElementsAre(4));
  EXPECT_THAT(
      similar({"1", "--not", "genre=Style A", "--not", "genre=Style C", "--not", "artist=Band D"}),
      UnorderedElementsAre(5, 9));
  EXPECT_THAT(akin({"similar", "1", "--where", "moods=calm"}).err,
              HasSubstr("the nearest is 'mood'"));
  EXPECT_THAT(akin({"similar", "1", "--range", "mood=1:"}).err, HasSubstr("no track has a number"));
  for (const char* unclear : {"1,300", "1.234,5", "1\u00a0234"}) {
    output_of(command({"update", "6", std::format("plays={}", unclear)}));
    EXPECT_THAT(akin({"similar", "1", "--range", "plays=1000:"}).err, HasSubstr(unclear));
  }
}

TEST_F(Recommend, ARangeAppliesToTheValueAsShown) {
  for (const v1::Track& track : ask_all<v1::Track>({"tracks"})) {
    if (track.id() == "1") continue;
    EXPECT_THAT(similar({"1", "--tempo", std::format("{0:.1f}:{0:.1f}", track.tempo_bpm())}),
                Contains(std::stoi(track.id())));
  }
}

TEST_F(Recommend, AnEmptyAnswerNamesItsCause) {
  const auto cause = [&](Arguments arguments) {
    arguments.insert(arguments.begin(), {"similar", "1"});
    return ask<v1::FindSimilarResponse>(arguments).why_empty();
  };
  EXPECT_EQ(cause({"--genre", "Style A", "--year", "1990:"}),
            "there is no other track whose year is at least 1990");
  EXPECT_THAT(cause({"--genre", "Style A", "--artist", "Band C"}),
              HasSubstr("artist is Band C, among those"));
  EXPECT_EQ(cause({"--min-score", "0.999"}), "no match scores 0.999 or more");
  EXPECT_THAT(cause({"--artist", "Band B", "--exclude-seed-artist"}), HasSubstr("a seed's artist"));
  EXPECT_THAT(cause({"--offset", "11"}), HasSubstr("before this page"));
  EXPECT_THAT(cause({"--group", "album"}), HasSubstr("an album"));
}

TEST_F(Recommend, PagesMakeUpTheWholeAnswer) {
  std::vector<int> paged;
  for (const char* offset : {"0", "3", "6", "9"})
    paged.append_range(similar({"1", "2", "3", "-k", "3", "--offset", offset}));
  EXPECT_EQ(paged, similar({"1", "2", "3", "-k", "12"}));
}

TEST_F(Recommend, AHistoryMayHaveUnknownIds) {
  const auto answer =
      ask<v1::FindSimilarResponse>({"similar", "gone", "2", "--skip-unknown", "-k", "1"});
  EXPECT_THAT(answer.unknown_seeds(), ElementsAre("gone"));
  EXPECT_EQ(answer.matches().at(0).seed_index(), 1);
}

TEST_F(Recommend, ListsAColumnsValuesWithTheirCounts) {
  output_of(command({"update", "1", "genre=Style A; Soft"}));
  std::vector<std::string> listed;
  for (const auto& value :
       ask_all<v1::ListValuesResponse::Value>({"tracks", "--values", "genre"})) {
    listed.push_back(std::format("{} {}", value.tracks(), value.value()));
  }
  EXPECT_THAT(listed, ElementsAre("4 Style A", "3 Style C", "3 Style D", "2 Style B", "1 Soft"));
}

TEST_F(Recommend, ListsAValueThatReadsLikeTwoOthersTogether) {
  output_of(command({"update", "1", "genre=Pop, Rock"}));
  output_of(command({"update", "2", "genre=Pop Rock"}));
  EXPECT_THAT(output_of(command({"tracks", "--values", "genre"})),
              ::testing::HasSubstr("Pop Rock"));
}

TEST_F(Recommend, FindsAValueByTheStartOfAnyOfItsWords) {
  output_of(command({"update", "1", "artist=Đorđe Ilić"}));
  output_of(command({"update", "2", "artist=Silicon"}));
  const auto found =
      ask_all<v1::ListValuesResponse::Value>({"tracks", "--values", "artist", "ilic"});
  ASSERT_EQ(found.size(), 1);
  EXPECT_EQ(found[0].value(), "Đorđe Ilić");
}

TEST_F(Recommend, AnArtistWithTwoStylesMatchesBoth) {
  for (const char* id : {"1", "5", "2", "6"})
    output_of(command({"update", id, "artist=Two Ways", "album=Mixed"}));
  EXPECT_THAT(similar({"artist:two ways", "-k", "2"}), UnorderedElementsAre(9, 10));
  EXPECT_THAT(similar({"album:Two Ways - Mixed", "-k", "2"}), UnorderedElementsAre(9, 10));
  const auto groups = [&](const char* seed, const char* grouping, const char* k) {
    const auto answer =
        ask<v1::FindSimilarResponse>({"similar", seed, "--group", grouping, "-k", k});
    std::vector<std::string> names;
    for (const v1::Match& match : answer.matches()) names.push_back(match.group().name());
    return names;
  };
  EXPECT_THAT(groups("artist:Two Ways", "artist", "2"), UnorderedElementsAre("Band B", "Band C"));
  for (const char* seed : {"9", "10"})
    EXPECT_THAT(groups(seed, "artist", "1"), ElementsAre("Two Ways"));
  EXPECT_THAT(groups("3", "album", "5"), ElementsAre("Mixed"));
  EXPECT_THAT(playlist({"artist:Band D", "-n", "2"}), ::testing::IsSubsetOf({3, 7, 11}));
  EXPECT_THAT(akin({"similar", music}).err, HasSubstr("nothing but the seeds"));
}

TEST_F(Recommend, TheDefaultLimitForEachArtistGivesWay) {
  EXPECT_EQ(playlist({"1", "-n", "11"}).size(), 11);
  EXPECT_EQ(playlist({"1", "-n", "11", "--max-per-artist", "2"}).size(), 8);
  EXPECT_EQ(playlist({"1", "--genre", "Style B"}).size(), 3);
}

TEST_F(Recommend, APathKeepsItsEndsWhateverTheFilter) {
  const std::vector<int> ids =
      playlist({"1", "--to", "5", "-n", "3", "--genre", "Style C", "--max-per-artist", "1"});
  ASSERT_EQ(ids.size(), 3);
  EXPECT_THAT((std::vector{ids[0], ids[1] % 4, ids[2]}), ElementsAre(1, 2, 5));
}

TEST_F(Recommend, AMixMovesBySmallStepsOfKeyAndTempo) {
  const auto mix = ask<v1::MakePlaylistResponse>(
      {"playlist", "1", "--compatible-keys", "--max-tempo-step", "15"});
  ASSERT_GT(mix.tracks_size(), 1);
  for (const auto& [a, b] : mix.tracks() | std::views::pairwise) {
    EXPECT_LE(moves_between(*parse_key(a.key()), *parse_key(b.key())), 1);
    EXPECT_LE(std::abs(std::log(a.tempo_bpm() / b.tempo_bpm())), std::log(1.151));
  }
  EXPECT_THAT(akin({"playlist", "1", "--to", "2", "-n", "2", "--max-tempo-step", "0.1"}).err,
              HasSubstr("found no way"));
}

TEST_F(Recommend, AFileThatAScanMissedIsNotRecommendedUntilItIsBack) {
  std::filesystem::rename(music / "5.wav", folder / "5.wav");
  index();
  EXPECT_THAT(similar({"1", "--genre", "Style B"}), ElementsAre(9));
  EXPECT_THAT(similar({"1", "--genre", "Style B", "--keep-missing"}), UnorderedElementsAre(5, 9));
  std::filesystem::rename(folder / "5.wav", music / "5.wav");
  index();
  EXPECT_THAT(similar({"1", "--genre", "Style B"}), UnorderedElementsAre(5, 9));
}

TEST_F(Recommend, NeighborsKeepsAPlainIdWholeAndDefusesAFormula) {
  output_of(command({"update", "1", "--new-id=-aB_3"}));
  output_of(command({"update", "2", "--new-id=-1+cmd|x"}));
  const std::string table = akin({"neighbors", "-k", "1"}).out;
  EXPECT_THAT(table, HasSubstr("\n-aB_3,"));
  EXPECT_THAT(table, HasSubstr("\n'-1+cmd|x,"));
}

}  // namespace
}  // namespace akin::testing
