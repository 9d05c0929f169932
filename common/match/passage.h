#pragma once

namespace akin {

/// A stretch of a match that plays the same music as a stretch of the seed.
struct Passage {
  double seed_start_seconds = 0;
  double start_seconds = 0;   ///< In the match.
  double length_seconds = 0;  ///< In the match.
  int semitones = 0;          ///< How much higher the match is: -5 to 6.
  double tempo_ratio = 1;     ///< How much faster the match is.
};

/// The smallest transposition, from -5 to 6, that moves pitch classes up by `rotation`.
constexpr int nearest_semitones(int rotation) { return (rotation % 12 + 17) % 12 - 5; }

}  // namespace akin
