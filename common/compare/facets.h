#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "common/compare/detail.h"
#include "common/features/harmony/music.h"
#include "common/features/pooled/pooled.h"
#include "common/match/passage.h"

// The ways in which two songs can be alike, after Jagadish, "Music composition similarity
// detection". See docs/compare.md.

namespace akin {

enum class Facet {
  melody,
  melody_passage,
  harmony,
  harmony_passage,
  beat_pattern,
  tempo,
  timbre,
  silence,
};

inline constexpr std::array all_facets = {
    Facet::melody,       Facet::melody_passage, Facet::harmony, Facet::harmony_passage,
    Facet::beat_pattern, Facet::tempo,          Facet::timbre,  Facet::silence};

/// As in "melody_passage".
std::string_view name_of(Facet facet);

/// One side of a comparison.
struct Song {
  Music music;
  Pooled pooled;  ///< Empty if the fingerprint lacks it.
  float tempo_bpm = 0;
  Excerpt excerpt;               ///< What is compared: see `excerpt_around`.
  std::optional<Detail> detail;  ///< Of `excerpt`, if the audio is at hand.
};

/// Whether `song` needs its `detail` for the facet, and has none.
bool lacks_audio(const Song& song, Facet facet);

/// All that `harmony` covers, or if that is over 10 minutes, the 10 minutes around `seconds`.
Excerpt excerpt_around(const Harmony& harmony, double seconds);

struct Resemblance {
  float value = 0;                 ///< Higher is closer. Each facet has its own scale.
  std::optional<Passage> passage;  ///< For the two facets of passages. `a` is its seed.
};

/// Nothing if either song lacks what the facet is measured on: its detail, any pitch, a pulse, or
/// the standard fingerprint's blocks.
std::optional<Resemblance> measure(Facet facet, const Song& a, const Song& b);

}  // namespace akin
