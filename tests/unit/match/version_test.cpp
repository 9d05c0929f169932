#include "common/match/version.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "common/fingerprint/melody_output.h"
#include "common/match/verdict.h"
#include "tests/support/songs.h"

namespace akin::testing {
namespace {

constexpr std::size_t catalogue_size = 1000;

VersionMatch match(const Signal& seed, const Signal& other) {
  const Music music = music_of(seed);
  return VersionMatcher(music).match(music_of(other));
}

bool is_version(const VersionMatch& match, std::size_t tracks) {
  return finding_on(match, tracks).is_version();
}

/// Adds the slices of `more`, but not its beats.
void append(Music& music, const Music& more) {
  for (const auto part : {&Harmony::chroma, &Harmony::bass, &Harmony::treble}) {
    (music.harmony.*part).append((more.harmony.*part).values());
  }
  music.melody->early.append(more.melody->early.values());
  music.melody->late.append(more.melody->late.values());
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
  const Music seed = music_of(play({1}));
  VersionMatcher matcher(seed);
  for (unsigned other = 2; other < 12; ++other) {
    const VersionMatch found = matcher.match(music_of(play({other})));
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
  const Music tune = music_of(play({1}));
  const Music other = music_of(play({2}));
  Music mix = other;
  for (int i = 0; i < 300; ++i) append(mix, other);
  const double start_seconds = mix.length_seconds();
  append(mix, tune);
  const VersionMatch in_mix = VersionMatcher(tune).match(mix);
  EXPECT_TRUE(is_version(in_mix, catalogue_size));
  EXPECT_NEAR(in_mix.closest.passage.start_seconds, start_seconds, 2);
  const VersionMatch from_mix = VersionMatcher(mix).match(tune);
  EXPECT_TRUE(is_version(from_mix, catalogue_size));
  EXPECT_NEAR(from_mix.closest.passage.seed_start_seconds, start_seconds, 2);
}

TEST(VersionMatcher, MatchesAllOfALongTrackWithItself) {
  std::mt19937 random(1);
  Music long_track;
  for (const auto part : {&Harmony::chroma, &Harmony::bass, &Harmony::treble}) {
    long_track.harmony.*part = Chroma(4000, pitch_classes);
    std::ranges::generate((long_track.harmony.*part).values(), std::ref(random));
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
  const Music a = music_of(play({1}));
  for (const unsigned tune : {1, 2}) {
    const Music b = music_of(cut(play({tune}, {Timbre::reed, 3, 140}), 5, 20));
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

TEST(VersionMatcher, FindsAMelodyWithoutItsChords) {
  const VersionMatch found =
      match(play({.seed = 1, .bars = 24}),
            play({.seed = 1, .bars = 24},
                 {.timbre = Timbre::reed, .semitones = 3, .accompaniment = false}));
  EXPECT_TRUE(is_version(found, catalogue_size));
  EXPECT_EQ(found.passages.at(0).semitones, 3);
}

TEST(VersionMatcher, FindsACoverOfMusicThatHasNoMelody) {
  EXPECT_TRUE(
      is_version(match(play({1}, {.melody = false}),
                       play({1}, {.timbre = Timbre::organ, .semitones = 2, .melody = false})),
                 catalogue_size));
}

TEST(VersionMatcher, FindsACoverByHarmonyAloneWhereAFingerprintLacksTheMelody) {
  const Music old{harmony_of(play({1}))};
  EXPECT_TRUE(is_version(match_both_ways(old, music_of(play({1}, {Timbre::organ, 5, 100}))),
                         catalogue_size));
  EXPECT_FALSE(is_version(match_both_ways(old, music_of(play({2}))), 2));
}

TEST(Evidence, CountsLessForSoundThatKeepsToNoTuningOrOnlyDoublesItsBass) {
  const auto evidence = [](float doubling, float tuning_clarity) {
    return fused_evidence(
        {.whole = 9, .closest = 9, .doubling = doubling, .tuning_clarity = tuning_clarity});
  };
  EXPECT_GT(evidence(0.35F, 0.2F), version_threshold(least_tracks));
  EXPECT_LT(evidence(0.35F, 0.03F), possible_threshold(least_tracks));
  EXPECT_LT(evidence(0.5F, 0.2F), evidence(0.35F, 0.2F));
}

TEST(Finding, IsGradedByChanceAndByHowMuchIsShared) {
  const auto verdict = [](VersionMatch match, std::size_t tracks = 100) {
    match.passages = {Passage{}};
    return finding_on(match, tracks).verdict;
  };
  EXPECT_EQ(verdict({.evidence = 12, .matched_share = 0.9}), Verdict::same_music);
  EXPECT_EQ(verdict({.evidence = 12, .matched_share = 0.1}), Verdict::shared_passage);
  EXPECT_EQ(verdict({.evidence = 12, .only_a_loop = true}), Verdict::possibly_related);
  EXPECT_EQ(verdict({.evidence = 12}, 10'000), Verdict::possibly_related);
  EXPECT_EQ(verdict({.evidence = 12}, 1'000'000), Verdict::nothing_found);
  EXPECT_NEAR(finding_on({.evidence = version_threshold(5000)}, 5000).chance, 1 / 300.0, 1e-4);
}

TEST(RoughMatcher, PutsACoverInItsKeyAndTempoAboveAnotherSong) {
  const Music seed = music_in(analysis_of(play({.seed = 3, .bars = 24}, {})).fingerprint).value();
  const auto music_of = [](unsigned tune) {
    return music_in(analysis_of(play({.seed = tune, .bars = 24}, {.semitones = 2})).fingerprint)
        .value();
  };
  RoughMatcher matcher(seed);
  const Candidate voted{.transform = {.semitones = 2}};
  EXPECT_GT(matcher.evidence(music_of(3), voted), matcher.evidence(music_of(4), voted) + 3);
}

}  // namespace
}  // namespace akin::testing
