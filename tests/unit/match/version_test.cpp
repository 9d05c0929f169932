#include "common/match/version.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "common/fingerprint/harmony_output.h"
#include "tests/support/songs.h"

namespace akin::testing {
namespace {

constexpr std::size_t catalogue_size = 1000;

VersionMatch match(const Signal& seed, const Signal& other) {
  const Harmony harmony = harmony_of(seed);
  return VersionMatcher(harmony).match(harmony_of(other));
}

/// The slices of `harmony` over and over, with no beats.
Harmony repeated(const Harmony& harmony, int times) {
  Harmony result{
      .chroma = {0, pitch_classes}, .bass = {0, pitch_classes}, .treble = {0, pitch_classes}};
  for (int i = 0; i < times; ++i) {
    for (const auto part : {&Harmony::chroma, &Harmony::bass, &Harmony::treble}) {
      (result.*part).append((harmony.*part).values());
    }
  }
  return result;
}

TEST(VersionMatcher, FindsACoverTransposedUpAFourthAndSlower) {
  const VersionMatch found =
      match(play({1}), play({1}, {.timbre = Timbre::organ, .semitones = 5, .tempo_bpm = 100}));
  EXPECT_TRUE(is_version(found, catalogue_size));
  EXPECT_GT(found.score, 0.7);
  ASSERT_FALSE(found.passages.empty());
  EXPECT_EQ(found.passages[0].semitones, 5);
  EXPECT_NEAR(found.passages[0].tempo_ratio, 100 / 120.0, 0.03);
  EXPECT_NEAR(found.whole.passage.length_seconds, 38.4, 2);
}

TEST(VersionMatcher, CallsNoUnrelatedTuneAVersion) {
  const Harmony seed = harmony_of(play({1}));
  VersionMatcher matcher(seed);
  for (unsigned other = 2; other < 12; ++other) {
    const VersionMatch found = matcher.match(harmony_of(play({other})));
    EXPECT_FALSE(is_version(found, 2));
    EXPECT_LT(found.score, 0.5);
  }
}

TEST(VersionMatcher, PlacesABorrowedPassageWithinTwoSeconds) {
  const Tune source{.seed = 5, .bars = 40};
  const Signal host = play({.seed = 6, .bars = 24}, {.semitones = 1});
  const Signal borrowed = cut(play(source, {.timbre = Timbre::reed, .semitones = -2}), 44, 20);
  const VersionMatch found =
      match(joined({cut(host, 0, 25), borrowed, cut(host, 25, 20)}), play(source));
  EXPECT_TRUE(is_version(found, catalogue_size));
  ASSERT_FALSE(found.passages.empty());
  EXPECT_EQ(found.passages[0].semitones, 2);
  EXPECT_NEAR(found.passages[0].seed_start_seconds, 25, 2);
  EXPECT_NEAR(found.passages[0].start_seconds, 44, 2);
  EXPECT_NEAR(found.passages[0].length_seconds, 20, 2);
}

TEST(VersionMatcher, CallsTwoMelodiesOverOneStockProgressionNoVersion) {
  const VersionMatch found = match(play({.seed = 1, .chords_seed = 9, .bars = 32, .loop_bars = 2}),
                                   play({.seed = 2, .chords_seed = 9, .bars = 32, .loop_bars = 2}));
  EXPECT_FALSE(is_version(found, 2));
}

TEST(VersionMatcher, CallsOneMelodyOverAStockProgressionAVersion) {
  const Tune tune{.seed = 1, .chords_seed = 9, .bars = 32, .loop_bars = 2};
  EXPECT_TRUE(is_version(match(play(tune), play(tune, {.timbre = Timbre::flute, .semitones = 2})),
                         catalogue_size));
}

TEST(VersionMatcher, FindsATuneHoursIntoAMix) {
  const Harmony tune = harmony_of(play({1}));
  Harmony mix = repeated(harmony_of(play({2})), 300);
  const double start_seconds = mix.chroma.rows() * slice_seconds;
  for (const auto part : {&Harmony::chroma, &Harmony::bass, &Harmony::treble}) {
    (mix.*part).append((tune.*part).values());
  }
  const VersionMatch in_mix = VersionMatcher(tune).match(mix);
  EXPECT_TRUE(is_version(in_mix, catalogue_size));
  EXPECT_NEAR(in_mix.closest.passage.start_seconds, start_seconds, 2);
  const VersionMatch from_mix = VersionMatcher(mix).match(tune);
  EXPECT_TRUE(is_version(from_mix, catalogue_size));
  EXPECT_NEAR(from_mix.closest.passage.seed_start_seconds, start_seconds, 2);
}

TEST(VersionMatcher, MatchesAllOfALongTrackWithItself) {
  std::mt19937 random(1);
  Harmony long_track;
  for (const auto part : {&Harmony::chroma, &Harmony::bass, &Harmony::treble}) {
    long_track.*part = Chroma(4000, pitch_classes);
    std::ranges::generate((long_track.*part).values(), std::ref(random));
  }
  const Passage first = VersionMatcher(long_track).match(long_track).passages.at(0);
  EXPECT_NEAR(first.length_seconds, 4000 * slice_seconds, 3);
}

TEST(VersionMatch, LeadsWithALongAlignmentOverAMomentAndShowsNothingShorterThanABar) {
  const auto of = [](float evidence, std::size_t cells) {
    return Alignment{.evidence = evidence, .path = std::vector<Cell>(cells)};
  };
  const VersionMatch cover{.whole = of(9, 300), .closest = of(2, 5)};
  EXPECT_EQ(telling_alignments(cover), std::vector({&cover.whole, &cover.closest}));
  const VersionMatch borrowing{.whole = of(9, 50), .closest = of(8, 40)};
  EXPECT_EQ(telling_alignments(borrowing).at(0), &borrowing.closest);
  EXPECT_TRUE(telling_alignments({.whole = of(0, 2), .closest = of(0, 1)}).empty());
}

TEST(MatchBothWays, GivesOneAnswerForAPair) {
  const Harmony a = harmony_of(play({1}));
  for (const unsigned tune : {1, 2}) {
    const Harmony b = harmony_of(cut(play({tune}, {Timbre::reed, 3, 140}), 5, 20));
    const VersionMatch forward = match_both_ways(a, b);
    const VersionMatch backward = match_both_ways(b, a);
    EXPECT_EQ(forward.score, backward.score);
    EXPECT_EQ(forward.passages.at(0).start_seconds, backward.passages.at(0).seed_start_seconds);
    EXPECT_EQ(forward.passages[0].semitones, nearest_semitones(-backward.passages[0].semitones));
    EXPECT_NEAR(forward.passages[0].tempo_ratio * backward.passages[0].tempo_ratio, 1, 1e-9);
  }
}

TEST(VersionMatcher, GivesAFiniteScoreAndNoVersionForSoundWithNoMusic) {
  const Signal tune = play({1});
  for (const Signal& signal : degenerate_signals()) {
    for (const VersionMatch& found : {match(tune, signal), match(signal, tune)}) {
      EXPECT_TRUE(std::isfinite(found.evidence));
      EXPECT_FALSE(is_version(found, 2));
    }
    const float own_score = match(signal, signal).score;
    EXPECT_TRUE(own_score >= 0 && own_score <= 1);
  }
}

TEST(IsVersion, AsksMoreOfAMatchFromALargerCatalogue) {
  const VersionMatch found{.evidence = 10};
  EXPECT_TRUE(is_version(found, 100));
  EXPECT_FALSE(is_version(found, 100'000));
}

TEST(VersionMatcher, ScreeningPutsACoverInItsKeyAndTempoAboveAnotherSong) {
  const Harmony seed =
      harmony_in(analysis_of(play({.seed = 3, .bars = 24}, {})).fingerprint).value();
  const auto harmony_of = [](unsigned tune) {
    return harmony_in(analysis_of(play({.seed = tune, .bars = 24}, {.semitones = 2})).fingerprint)
        .value();
  };
  VersionMatcher matcher(seed);
  const Candidate voted{.transform = {.semitones = 2}};
  EXPECT_GT(matcher.screen(harmony_of(3), voted), matcher.screen(harmony_of(4), voted) + 3);
}

}  // namespace
}  // namespace akin::testing
