#pragma once

#include <optional>
#include <span>
#include <vector>

#include "common/features/harmony/music.h"
#include "tests/support/signals.h"

// Made-up pieces of music, for tests that need the same tune played in different ways.

namespace akin::testing {

/// A melody over chords and a bass line in C major, four beats and two chords to the bar.
struct Tune {
  unsigned seed = 0;                    ///< Different seeds give unrelated tunes.
  std::optional<unsigned> chords_seed;  ///< To give several melodies one accompaniment.
  int bars = 16;                        ///< A longer tune begins as the shorter one does.
  int loop_bars = 0;  ///< If set, the chords repeat after so many, as a stock progression does.
};

enum class Timbre { plucked, organ, reed, flute };

struct Performance {
  Timbre timbre = Timbre::plucked;
  int semitones = 0;
  double tempo_bpm = 120;
  bool melody = true;  ///< Without it, an instrumental mix.
  bool drums = true;
  bool drum_machine = false;  ///< Two samples over and over. Otherwise each beat has its own.
  bool accompaniment = true;  ///< The chords and the bass line.
};

/// Mono at `sample_rate_hz`, within full scale, and the same on every platform.
Signal play(const Tune& tune, const Performance& performance = {});

/// `length_seconds` of `signal` from `start_seconds` on.
Signal cut(const Signal& signal, double start_seconds, double length_seconds);

/// Sounds with no music in them: a second of a tone, a long tone, noise and a constant.
std::vector<Signal> degenerate_signals();

Music music_of(std::span<const float> signal);
Harmony harmony_of(std::span<const float> signal);

}  // namespace akin::testing
