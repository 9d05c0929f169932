#include "common/features/harmony/key.h"

#include <gtest/gtest.h>

#include <vector>

#include "tests/support/signals.h"

namespace akin::testing {
namespace {

using Chord = std::vector<int>;

/// Plays chords, given in semitones above `tonic_note`, with notes that are rich in overtones.
Signal progression(const std::vector<Chord>& chords, double tonic_note) {
  constexpr double chord_seconds = 0.4;
  Signal signal = silence(chords.size() * chord_seconds);
  for (std::size_t i = 0; i < chords.size(); ++i) {
    for (const int semitones : chords[i]) {
      for (int partial = 1; partial <= 6; ++partial) {
        const double hz = partial * note_hz(tonic_note + semitones);
        mix_into(signal, sine(hz, chord_seconds, 0.1F / partial), i * chord_seconds);
      }
    }
  }
  return signal;
}

/// I, IV, V, I.
Signal major_cadence(double tonic_note) {
  return progression({{0, 4, 7}, {0, 5, 9}, {2, 7, 11}, {0, 4, 7}}, tonic_note);
}

std::optional<Key> key_of(const Signal& signal) {
  return find_key(find_notes(frames_of(signal).pitch));
}

TEST(Key, IsNamedWithSharps) {
  EXPECT_EQ(to_string(Key{.tonic = 0}), "C major");
  EXPECT_EQ(to_string(Key{.tonic = 6, .minor = true}), "F# minor");
  EXPECT_EQ(to_string(Key{.tonic = 10}), "A# major");
}

TEST(Key, FindsEveryMajorKey) {
  for (int tonic = 0; tonic < 12; ++tonic) {
    EXPECT_EQ(key_of(major_cadence(60 + tonic)), Key{tonic}) << tonic;
  }
}

TEST(Key, FindsEveryMinorKey) {
  for (int tonic = 0; tonic < 12; ++tonic) {
    const Signal cadence = progression({{0, 3, 7}, {0, 5, 8}, {2, 7, 10}, {0, 3, 7}}, 60 + tonic);
    EXPECT_EQ(key_of(cadence), (Key{tonic, true})) << tonic;
  }
}

TEST(Key, StaysMinorWithAMajorDominant) {
  const Signal cadence = progression({{0, 3, 7}, {0, 5, 8}, {2, 7, 11}, {0, 3, 7}}, 57);
  EXPECT_EQ(key_of(cadence), (Key{9, true}));
}

TEST(Key, AllowsForTuning) {
  EXPECT_EQ(key_of(major_cadence(62.4)), Key{2});
  EXPECT_EQ(key_of(major_cadence(61.6)), Key{2});
}

TEST(Key, OfALoneNoteHasThatTonic) {
  EXPECT_EQ(key_of(progression({{0}, {0}, {0}}, 57)).value_or(Key{}).tonic, 9);
}

TEST(Key, IsMissingWithoutPitch) {
  const Notes notes{.strength = FrameTable(1), .chroma = Matrix(10, pitch_classes)};
  EXPECT_EQ(find_key(notes), std::nullopt);
}

TEST(TypedKeys, AreReadInEachNotation) {
  for (const auto& [typed, key] : {std::pair{"Am", "A minor"},
                                   {"8A", "A minor"},
                                   {"08b", "C major"},
                                   {"Bb major", "A# major"},
                                   {"bbm", "A# minor"},
                                   {"B", "B major"},
                                   {"1A", "G# minor"},
                                   {"12B", "E major"},
                                   {"E♭ min", "D# minor"},
                                   {"f# MINOR", "F# minor"},
                                   {"Cb", "B major"}}) {
    EXPECT_EQ(to_string(parse_key(typed).value()), key) << typed;
  }
  for (const char* typed : {"", "H", "13A", "8", "A minority"})
    EXPECT_FALSE(parse_key(typed)) << typed;
}

TEST(TypedKeys, EachIsCompatibleWithFour) {
  for (const akin::Key& key : all_keys()) {
    EXPECT_EQ(
        std::ranges::count_if(
            all_keys(), [&](const akin::Key& other) { return moves_between(key, other) <= 1; }),
        4);
  }
  EXPECT_EQ(moves_between(*parse_key("12A"), *parse_key("1B")), 2);
}

}  // namespace
}  // namespace akin::testing
