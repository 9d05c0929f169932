#include "common/features/harmony/key.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "common/core/text.h"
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

constexpr int octave = pitch_classes;

/// From 1 to 12. Each is a fifth above the last, and C major and A minor are 8.
int camelot_number(const Key& key) {
  return ((key.tonic + (key.minor ? 3 : 0)) * 7 + 7) % octave + 1;
}

/// Takes the first of `prefixes` that `text` starts with off it.
bool take_any(std::string_view& text, std::initializer_list<std::string_view> prefixes) {
  const auto* found = std::ranges::find_if(
      prefixes, [&](std::string_view prefix) { return text.starts_with(prefix); });
  if (found != prefixes.end()) text.remove_prefix(found->size());
  return found != prefixes.end();
}

}  // namespace

std::string to_string(const Key& key) {
  constexpr std::array names{"C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"};
  return std::string(names.at(key.tonic)) + (key.minor ? " minor" : " major");
}

std::vector<Key> all_keys() {
  std::vector<Key> keys;
  for (int tonic = 0; tonic < octave; ++tonic)
    keys.insert(keys.end(), {{tonic, false}, {tonic, true}});
  return keys;
}

std::optional<Key> parse_key(std::string_view typed) {
  std::string lower = ascii_lower(typed);
  std::erase_if(lower, [](char c) { return c == ' ' || c == '-'; });
  std::string_view text = lower;
  if (text.empty()) return std::nullopt;
  if (const std::optional<int> number = parse_number<int>(text.substr(0, text.size() - 1))) {
    for (const Key& key : all_keys()) {
      if (camelot_number(key) == number && text.ends_with(key.minor ? 'a' : 'b')) return key;
    }
  }

  const std::size_t letter = std::string_view("c d ef g a b").find(text.front());
  if (letter == std::string_view::npos) return std::nullopt;
  text.remove_prefix(1);
  const int shift = take_any(text, {"#", "♯", "sharp"})  ? 1
                    : take_any(text, {"b", "♭", "flat"}) ? -1
                                                         : 0;
  take_any(text, {"major", "maj"});
  const bool minor = !lower.contains("maj") && take_any(text, {"minor", "min", "m"});
  if (!text.empty()) return std::nullopt;
  return Key{(static_cast<int>(letter) + shift + octave) % octave, minor};
}

int moves_between(const Key& a, const Key& b) {
  const int fifths = std::abs(camelot_number(a) - camelot_number(b));
  return std::min(fifths, octave - fifths) + (a.minor == b.minor ? 0 : 1);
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
