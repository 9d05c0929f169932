#include "common/learn/styles.h"

#include <algorithm>
#include <format>
#include <random>

#include "common/learn/folds.h"
#include "tests/support/errors.h"

namespace akin::testing {
namespace {

using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::Pointwise;

/// 20 songs of each style, by 5 artists each. `vocabulary_of(style, artist)` names a set of words.
std::vector<StyledSong> made_up_songs(
    const std::vector<std::string>& styles,
    const std::function<unsigned(unsigned, unsigned)>& vocabulary_of) {
  std::mt19937 random(1);
  std::vector<StyledSong> songs;
  for (unsigned i = 0; i < 20 * styles.size(); ++i) {
    const unsigned style = i % styles.size();
    const unsigned artist = i % (5 * styles.size());
    std::string lyrics;
    for (int word = 0; word < 30; ++word) {
      const unsigned number = 20 * vocabulary_of(style, artist) + random() % 20;
      lyrics += std::format("{:x} ", std::mt19937(number)());
    }
    songs.push_back({styles[style], std::to_string(artist), lyrics});
  }
  return songs;
}

unsigned by_style(unsigned style, unsigned /*artist*/) { return style; }

TEST(StyleSimilarity, IsCarvalhosForHisWorkedExample) {
  const Table<double> similarity = style_similarity({{9, 4, 2, 3, 7, 2, 1, 2, 9}, 3});
  EXPECT_THAT(std::vector(similarity.values().begin(), similarity.values().end()),
              Pointwise(DoubleNear(0.005), {1.0, 0.5, 0.21, 0.5, 1.0, 0.29, 0.21, 0.29, 1.0}));
}

TEST(StyleSimilarity, IsZeroBetweenStylesWhenThereAreNoMistakes) {
  EXPECT_EQ(style_similarity({{5, 0, 0, 5}, 2}), Table<double>({1, 0, 0, 1}, 2));
}

TEST(Folds, KeepAGroupTogetherAndSpreadAClass) {
  const std::vector<std::size_t> groups = {0, 1, 2, 0, 3, 4, 2};
  const std::vector<std::size_t> classes = {0, 1, 0, 0, 1, 1, 0};
  EXPECT_THAT(assign_folds(groups, classes, 2), ElementsAre(0, 1, 1, 0, 0, 0, 1));
}

TEST(StyleConfusion, RelatesOnlyTheStylesThatShareTheirWords) {
  const auto songs = made_up_songs({"Waltz", "polka", "Ska"},
                                   [](unsigned style, unsigned /*artist*/) { return style / 2; });
  const StyleConfusion found = classify_by_lyrics(songs, {});
  EXPECT_THAT(found.styles, ElementsAre("polka", "Ska", "Waltz"));
  EXPECT_EQ(found.confusion(1, 1), 20);
  EXPECT_EQ(style_similarity(found.confusion)(0, 2), 1);
  EXPECT_DOUBLE_EQ(found.chance, 1.0 / 3);
  EXPECT_EQ(classify_by_lyrics({songs.rbegin(), songs.rend()}, {}).confusion, found.confusion);
}

TEST(StyleConfusion, ShowsByArtistThatOnlyTheArtistsWereRecognised) {
  const StyleConfusion found = classify_by_lyrics(
      made_up_songs({"a", "b", "c"}, [](unsigned /*style*/, unsigned artist) { return artist; }),
      {});
  EXPECT_GT(found.accuracy, 0.95);
  EXPECT_LT(found.accuracy_by_artist.value(), 0.6);
}

TEST(StyleConfusion, HasNoAccuracyByArtistWithoutArtists) {
  std::vector<StyledSong> songs = made_up_songs({"a", "b"}, by_style);
  EXPECT_EQ(classify_by_lyrics(songs, {}).accuracy_by_artist, 1);
  for (StyledSong& song : songs) song.artist.clear();
  EXPECT_EQ(classify_by_lyrics(songs, {}).accuracy_by_artist, std::nullopt);
}

TEST(StyleConfusion, TakesSpellingsOfAGenreForOneAndAnArtistWithAGuestForTheSame) {
  std::vector<StyledSong> songs = made_up_songs({"Hip-Hop", "hip hop", "Ska"}, by_style);
  for (StyledSong& song : songs)
    song.artist = (song.style == "Ska" ? "Ann feat. " : "Bo feat. ") + song.artist;
  const StyleConfusion found = classify_by_lyrics(songs, {});
  EXPECT_EQ(found.styles.size(), 2);
  EXPECT_EQ(found.accuracy_by_artist, std::nullopt);
}

TEST(StyleConfusion, LeavesOutRareStylesRepeatsAndSongsWithoutLyrics) {
  std::vector<StyledSong> songs = made_up_songs({"a", "b; a"}, by_style);
  songs.insert(songs.end(), {songs[0], {"a", "0", ""}, {"", "0", "no style"}, {"c", "0", "rare"}});
  const StyleConfusion found = classify_by_lyrics(songs, {});
  EXPECT_THAT(found.styles, ElementsAre("a", "b"));
  EXPECT_EQ(found.songs, 40);
  EXPECT_EQ(found.styles_left_out, 1);
}

TEST(StyleConfusion, AnswersForLyricsThatShareNothing) {
  std::vector<StyledSong> songs;
  for (char c = 'a'; c < 'k'; ++c) songs.push_back({c % 2 == 0 ? "x" : "y", "", std::string(1, c)});
  EXPECT_EQ(classify_by_lyrics(songs, {}).accuracy, 0.5);
}

TEST(StyleConfusion, SaysWhatIsNeeded) {
  EXPECT_THAT([] { classify_by_lyrics(made_up_songs({"a"}, by_style), {}); },
              Fails(Error::Kind::conflict, "at least 2 values of 'genre'"));
  EXPECT_THAT([] { classify_by_lyrics({}, {}); }, Fails(Error::Kind::conflict, "that have lyrics"));
}

}  // namespace
}  // namespace akin::testing
