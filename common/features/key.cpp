#include "common/features/key.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "common/dsp/kernels.h"

namespace akin {
namespace {

using Profile = std::array<float, pitch_classes>;

// Krumhansl and Kessler's probe-tone ratings (1982), from the tonic up.
constexpr Profile major_profile{6.35, 2.23, 3.48, 2.33, 4.38, 4.09,
                                2.52, 5.19, 2.39, 3.66, 2.29, 2.88};
constexpr Profile minor_profile{6.33, 2.68, 3.52, 5.38, 2.60, 3.53,
                                2.54, 4.75, 3.98, 2.69, 3.34, 3.17};

Profile standardised(Profile profile) {
  const float mean = sum(profile) / pitch_classes;
  for (float& value : profile) value -= mean;
  scale(profile, 1 / std::sqrt(dot(profile, profile)));
  return profile;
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
  for (int tonic = 0; tonic < static_cast<int>(pitch_classes); ++tonic) {
    for (const bool minor : {false, true}) {
      const float fit = dot(chroma, standardised(minor ? minor_profile : major_profile));
      if (fit > best_fit) {
        best_fit = fit;
        best = Key{tonic, minor};
      }
    }
    std::ranges::rotate(chroma, chroma.begin() + 1);
  }
  return best;
}

}  // namespace akin
