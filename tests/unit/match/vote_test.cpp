#include "common/match/vote.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "common/match/passage.h"
#include "tests/support/tunes.h"

namespace akin::testing {
namespace {

int product(std::span<const std::int8_t> a, std::span<const std::int8_t> b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0);
}

/// The five nearest passages to each query among tunes 1 to 8, whose seeds are their numbers.
std::vector<PassageHit> search_tunes(const PassageQueries& queries) {
  std::vector<IndexedPassages> tracks;
  for (unsigned seed = 1; seed <= 8; ++seed)
    tracks.push_back(passages_to_index(music_of(play({seed}))));
  std::vector<PassageHit> hits;
  for (std::uint32_t query = 0; query < queries.places.size(); ++query) {
    std::vector<PassageHit> all;
    for (int track = 0; track < std::ssize(tracks); ++track) {
      for (std::size_t row = 0; row < tracks[track].place_codes.size(); ++row) {
        const float similarity =
            product(queries.vectors.row(query), tracks[track].vectors.row(row));
        all.push_back({query, tracks[track].place_codes[row], track + 1, similarity});
      }
    }
    std::ranges::sort(all, std::greater(), &PassageHit::similarity);
    hits.insert(hits.end(), all.begin(), all.begin() + 5);
  }
  return hits;
}

TEST(PassageVectors, AreNearlyTheSameInAnotherKeyOnOtherInstruments) {
  const IndexedPassages a = passages_to_index(music_of(play({1})));
  const IndexedPassages b =
      passages_to_index(music_of(play({1}, {.timbre = Timbre::flute, .semitones = 4})));
  ASSERT_EQ(a.place_codes.size(), 5);
  ASSERT_EQ(b.place_codes.size(), 5);
  constexpr double unit = passage_vector_length * passage_vector_length;
  EXPECT_NEAR(product(a.vectors.row(2), a.vectors.row(2)) / unit, 1, 0.02);
  EXPECT_GT(product(a.vectors.row(2), b.vectors.row(2)) / unit, 0.85);
  EXPECT_LT(product(a.vectors.row(2), b.vectors.row(4)) / unit, 0.5);
  EXPECT_EQ(
      nearest_semitones(place_of(b.place_codes[2]).rotation - place_of(a.place_codes[2]).rotation),
      4);
}

TEST(PassageVectors, AreLeftOutWhereNothingChanges) {
  const Chroma steady(std::vector<std::uint8_t>(100 * pitch_classes, 255), pitch_classes);
  const Music music{{.chroma = steady, .bass = steady, .treble = steady}};
  EXPECT_TRUE(passages_to_index(music).place_codes.empty());
  EXPECT_TRUE(version_queries(music).places.empty());
  EXPECT_TRUE(vote(copy_queries(music), {}, copy_depth).empty());
}

TEST(Vote, OfTwoEqualChainsPrefersTheTrackThatHasFurtherHits) {
  const PassageQueries queries{.places = {{.centre_slice = 20}}};
  constexpr std::uint32_t later_place = 9 * pitch_classes;
  const std::vector<Candidate> candidates =
      vote(queries, {{0, 0, 1, 10}, {0, 0, 2, 10}, {0, later_place, 2, 9}, {0, 0, 3, 5}}, 2,
           Counting::margins_and_hits);
  ASSERT_EQ(candidates.size(), 2);
  EXPECT_EQ(candidates[0].track, 2);
  EXPECT_EQ(candidates[1].track, 1);
}

TEST(Vote, FindsTheSourceOfAShiftedExcerptWithItsKeyAndTempo) {
  const Signal cover = play({3}, {.timbre = Timbre::reed, .semitones = -3, .tempo_bpm = 138});
  const PassageQueries queries = version_queries(music_of(cut(cover, 8, 15)));
  const std::vector<Candidate> candidates = vote(queries, search_tunes(queries), 3);
  ASSERT_EQ(candidates.size(), 3);
  EXPECT_EQ(candidates[0].track, 3);
  EXPECT_EQ(candidates[0].transform.semitones, 3);
  EXPECT_NEAR(candidates[0].transform.tempo_ratio, 120 / 138.0, 0.06);
}

TEST(Vote, FindsATrimmedCopyFromAFewQueries) {
  const PassageQueries queries = copy_queries(music_of(cut(play({6}), 3.3, 27)));
  EXPECT_LE(queries.places.size(), 60);
  EXPECT_EQ(vote(queries, search_tunes(queries), 1).at(0).track, 6);
}

TEST(Vote, PrefersHitsInOrderToNearerOnesOutOfOrder) {
  PassageQueries queries;
  std::vector<PassageHit> hits;
  for (std::uint32_t query = 0; query < 4; ++query) {
    const std::uint32_t place_code = query * pitch_classes;
    queries.places.push_back(place_of(place_code));
    hits.push_back({query, place_code, 1, 0.5F});
    hits.push_back({query, static_cast<std::uint32_t>(3 * pitch_classes - place_code), 2, 0.9F});
  }
  const std::vector<Candidate> candidates = chain_hits(queries, hits, 2);
  ASSERT_EQ(candidates.size(), 2);
  EXPECT_EQ(candidates[0].track, 1);
  EXPECT_FLOAT_EQ(candidates[0].votes, 2);
  EXPECT_FLOAT_EQ(candidates[1].votes, 0.9F);
}

}  // namespace
}  // namespace akin::testing
