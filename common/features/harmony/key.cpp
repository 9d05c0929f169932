#include "common/features/harmony/key.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "common/dsp/kernels.h"

namespace akin {
namespace {

/// A value for each pitch class, from the tonic up.
using Profile = std::array<float, pitch_classes>;

// A note earns one for being in the scale, one for being in the tonic triad and one for being the
// tonic. The minor scale is the natural one, as in most popular music.
constexpr Profile major_notes{3, 0, 1, 0, 2, 1, 0, 2, 0, 1, 0, 1};
constexpr Profile minor_notes{3, 0, 1, 2, 0, 1, 0, 2, 1, 0, 1, 0};

/// The pitch classes of a note's first six partials, above its own.
constexpr std::array partial_semitones{0, 0, 7, 0, 4, 7};

/// Each partial's strength over the last. It is high because whitening lifts the upper ones.
constexpr float partial_decay = 0.7F;

/// The chroma that `notes` give once their overtones sound, with a mean of 0 and unit length.
/// Without the overtones, keys would be heard a fifth too high, and minor ones as major. Follows
/// Gómez, "Tonal description of polyphonic audio for music content processing" (2006).
Profile expected_chroma(const Profile& notes) {
  Profile chroma{};
  float strength = 1;
  for (const int semitones : partial_semitones) {
    for (std::size_t note = 0; note < pitch_classes; ++note) {
      chroma[(note + semitones) % pitch_classes] += strength * notes[note];
    }
    strength *= partial_decay;
  }
  const float mean = sum(chroma) / pitch_classes;
  for (float& value : chroma) value -= mean;
  scale(chroma, 1 / std::sqrt(dot(chroma, chroma)));
  return chroma;
}

}  // namespace

std::string to_string(const Key& key) {
  constexpr std::array names{"C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"};
  return std::string(names.at(key.tonic)) + (key.minor ? " minor" : " major");
}

std::optional<Key> find_key(const Notes& notes) {
  Profile chroma{};
  for (std::size_t step = 0; step < notes.chroma.rows(); ++step) {
    add_scaled(chroma, notes.chroma.row(step));
  }

  std::optional<Key> best;
  float best_fit = 0;
  for (const bool minor : {false, true}) {
    Profile expected = expected_chroma(minor ? minor_notes : major_notes);
    for (int tonic = 0; tonic < std::ssize(expected); ++tonic) {
      if (const float fit = dot(chroma, expected); fit > best_fit) {
        best_fit = fit;
        best = Key{tonic, minor};
      }
      std::rotate(expected.begin(), expected.end() - 1, expected.end());
    }
  }
  return best;
}

}  // namespace akin
