#pragma once

#include <cstddef>
#include <cstdint>

namespace akin {

struct VersionMatch;

/// What akin is prepared to say of two tracks, from the least to the most. Every call that looks
/// for the same music gives it, and gives a pair the same one.
enum class Verdict : std::uint8_t {
  nothing_found,
  possibly_related,  ///< Chance could explain it, or all that is shared is a loop.
  shared_passage,
  same_music,  ///< Over at least half of the shorter track.
};

struct Finding {
  Verdict verdict = Verdict::nothing_found;
  double chance = 1;  ///< The `chance_of` its evidence.

  bool is_version() const { return verdict >= Verdict::shared_passage; }
};

/// For a match that was found among `tracks_searched` tracks.
Finding finding_on(const VersionMatch& match, std::size_t tracks_searched);

}  // namespace akin
