#include "common/compare/facets.h"

#include <gmock/gmock.h>

#include <cmath>

#include "common/compare/reference.h"
#include "common/compare/sequence.h"
#include "common/compare/wording.h"
#include "common/fingerprint/melody_output.h"
#include "common/fingerprint/pooled_output.h"
#include "tests/support/songs.h"

namespace akin::testing {
namespace {

Song song_of(const Signal& signal, const AnalysisSettings& settings = {}) {
  Analysis analysis = analysis_of(signal, settings);
  const Excerpt excerpt = excerpt_around(harmony_in(analysis.fingerprint).value(), 0);
  return {*music_in(analysis.fingerprint), *pooled_in(analysis.fingerprint), analysis.tempo_bpm,
          excerpt, find_detail(frames_of(signal))};
}

float value(Facet facet, const Song& a, const Song& b) {
  return measure(facet, a, b).value().value;
}

Rarity rarity(Facet facet, const Song& a, const Song& b) {
  return rarity_of(reference_for(a, b).share_as_close(facet, value(facet, a, b)));
}

constexpr Performance cover{.timbre = Timbre::reed, .semitones = 3, .tempo_bpm = 132};

TEST(Facets, FindsMelodyAndHarmonyRareInACoverAndNotInAnotherTune) {
  const Song original = song_of(play({.seed = 1}));
  const Song version = song_of(play({.seed = 1}, cover));
  const Song unrelated = song_of(play({.seed = 2}, cover));
  for (const Facet facet :
       {Facet::melody, Facet::melody_passage, Facet::harmony, Facet::harmony_passage}) {
    EXPECT_EQ(rarity(facet, original, version), Rarity::rare) << name_of(facet);
    // Made-up tunes are clearer and more alike than the reference's, so some phrase always recurs.
    EXPECT_TRUE(facet == Facet::melody_passage ||
                rarity(facet, original, unrelated) != Rarity::rare)
        << name_of(facet);
    EXPECT_GT(value(facet, original, version), 3 * value(facet, original, unrelated))
        << name_of(facet);
  }
}

TEST(Facets, TellsASharedMelodyFromSharedChords) {
  const Song original = song_of(play({.seed = 1, .chords_seed = 7}));
  const Song same_melody = song_of(play({.seed = 1, .chords_seed = 8}, cover));
  const Song same_chords = song_of(play({.seed = 2, .chords_seed = 7}, cover));
  EXPECT_EQ(rarity(Facet::melody, original, same_melody), Rarity::rare);
  EXPECT_NE(rarity(Facet::melody, original, same_chords), Rarity::rare);
  EXPECT_EQ(rarity(Facet::harmony, original, same_chords), Rarity::rare);
}

TEST(Facets, PlacesABorrowedMelodyWithItsKeyAndTempo) {
  const Song original = song_of(play({.seed = 1}));
  const Song borrower = song_of(
      joined({play({.seed = 2, .bars = 8}), play({.seed = 1, .chords_seed = 9, .bars = 8}, cover),
              play({.seed = 3, .bars = 8})}));
  const Passage passage =
      measure(Facet::melody_passage, original, borrower).value().passage.value();
  EXPECT_NEAR(passage.seed_start_seconds, 0, 2);
  EXPECT_NEAR(passage.start_seconds, 16, 2);
  EXPECT_EQ(passage.semitones, 3);
  EXPECT_NEAR(passage.tempo_ratio, 1.1, 0.08);
}

TEST(Facets, HearsTimbreWhateverTheTune) {
  const Song organ = song_of(play({.seed = 1, .bars = 8}, {.timbre = Timbre::organ}));
  EXPECT_GT(value(Facet::timbre, organ, song_of(play({2, {}, 8}, {.timbre = Timbre::organ}))),
            value(Facet::timbre, organ, song_of(play({1, {}, 8}, {.timbre = Timbre::flute}))));
}

TEST(Facets, HearsABeatPatternAtAnyTempo) {
  const auto drums = [](double beat_seconds, double off_beat) {
    Signal signal = noise(32 * beat_seconds, 0, 0.002F);
    for (int beat = 0; beat < 32; ++beat) {
      mix_into(signal, noise(0.04, beat, 0.5F), beat * beat_seconds);
      mix_into(signal, noise(0.04, beat, 0.1F), (beat + off_beat) * beat_seconds);
    }
    return song_of(signal);
  };
  const Song swung = drums(0.5, 2.0 / 3);
  EXPECT_GT(value(Facet::beat_pattern, swung, drums(0.6, 2.0 / 3)),
            value(Facet::beat_pattern, swung, drums(0.5, 0.5)) + 0.1);
}

TEST(Facets, CountsDoubleTempoAsTheSame) {
  EXPECT_FLOAT_EQ(value(Facet::tempo, {.tempo_bpm = 70}, {.tempo_bpm = 140}), 0);
  EXPECT_LT(value(Facet::tempo, {.tempo_bpm = 100}, {.tempo_bpm = 140}),
            value(Facet::tempo, {.tempo_bpm = 100}, {.tempo_bpm = 105}));
  EXPECT_FALSE(measure(Facet::tempo, {}, {.tempo_bpm = 140}));
}

TEST(Facets, HearsWhetherSongsStopAndStart) {
  const auto halting = [](unsigned number) {
    return song_of(
        joined({song(number, 2), silence(1), song(number, 2), silence(1), song(number, 1)}));
  };
  EXPECT_GT(value(Facet::silence, halting(1), halting(5)),
            value(Facet::silence, halting(1), song_of(song(1, 6))));
}

TEST(Facets, MeasuresWhatItCanWithoutTheAudioOrTheStandardFingerprint) {
  const Song whole = song_of(song(1));
  Song stored = whole;
  stored.detail.reset();
  for (const Facet facet : all_facets) {
    EXPECT_EQ(measure(facet, whole, stored).has_value(),
              facet != Facet::beat_pattern && facet != Facet::silence)
        << name_of(facet);
  }
  Song old = whole;
  old.music.melody.reset();
  EXPECT_NEAR(measure(Facet::melody, whole, old)->value,
              measure(Facet::melody, whole, whole)->value, 1e-3);
  old.detail.reset();
  EXPECT_FALSE(measure(Facet::melody, whole, old));
  EXPECT_FALSE(measure(Facet::timbre, whole, song_of(song(1), {FingerprintKind::classic})));
}

TEST(Facets, GivesFiniteAnswersForSoundThatIsNotMusic) {
  const std::vector songs = {song_of(sine(440, 1.2)), song_of(noise(3, 1)),
                             song_of(Signal(2 * sample_rate_hz, 0.5F)), song_of(song(1))};
  for (const Song& a : songs) {
    for (const Song& b : songs) {
      for (const Facet facet : all_facets) {
        EXPECT_TRUE(std::isfinite(measure(facet, a, b).value_or(Resemblance{}).value));
      }
    }
  }
}

TEST(Facets, ComparesTenMinutesOfALongTrack) {
  const Harmony hour{.start_seconds = 2, .chroma = Chroma(3600 / slice_seconds, pitch_classes)};
  EXPECT_EQ(excerpt_around(hour, 1000), (Excerpt{700, 600}));
  EXPECT_EQ(excerpt_around(hour, 10), (Excerpt{2, 600}));
  EXPECT_NEAR(excerpt_around(hour, 3590).start_seconds, 3002, 1);

  const Sequence excerpt = harmony_sequence(hour, {700, 600});
  EXPECT_NEAR(excerpt.start_seconds, 700, slice_seconds);
  EXPECT_EQ(cross_similarity(excerpt, excerpt, 0).values().size(), 600 * 600);
}

TEST(CrossSimilarity, ShowsACoverAsADiagonalOnceItIsTransposed) {
  const Sequence a = harmony_sequence(harmony_of(play({.seed = 1})), {0, 32});
  const Sequence b = harmony_sequence(harmony_of(play({.seed = 1}, {.semitones = -2})), {0, 32});
  const Table<std::uint8_t> picture = cross_similarity(a, b, -2);
  for (std::size_t i = 2; i + 2 < picture.rows(); ++i) EXPECT_GT(picture(i, i), 150);
}

}  // namespace
}  // namespace akin::testing
