#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "common/core/matrix.h"
#include "common/features/harmony/music.h"

// A passage vector says how the harmony and the melody move over 12 s, whatever the key. Vectors
// of the same music have a large inner product. They depend on the track alone: nothing is
// fitted.

namespace akin {

constexpr std::size_t passage_dimensions = 64;

/// The length of every vector, to within rounding. A passage that never changes gives none.
constexpr int passage_vector_length = 127;

/// Place codes of tracks up to `max_duration_hours` long are below 2 to this power.
constexpr int passage_place_bits = 17;

/// What an index holds of one track: a vector for every 4.6 s.
struct IndexedPassages {
  Table<std::int8_t> vectors;
  std::vector<std::uint32_t> place_codes;  ///< For each vector. Keep it, to give back with a hit.
};

IndexedPassages passages_to_index(const Music& music);

/// Where in its track a vector was taken, and how.
struct PassagePlace {
  float centre_slice = 0;
  float stretch = 1;  ///< The window's length over that of an indexed one.
  int rotation = 0;   ///< By how many semitones it was moved down, to a standard key.
};

PassagePlace place_of(std::uint32_t place_code);

/// Vectors with which to search an index.
struct PassageQueries {
  Table<std::int8_t> vectors;
  std::vector<PassagePlace> places;  ///< For each vector.
};

/// For finding versions: windows all over the seed, at several tempos. There are about 1,000 for a
/// song, fewer for a clip, and at most about 10,000.
PassageQueries version_queries(const Music& seed);

/// For finding copies of the same recording: about 40 windows, from a few places.
PassageQueries copy_queries(const Music& seed);

/// For finding a recording that a short window plays a little faster or slower: about 50.
PassageQueries play_queries(const Music& window);

}  // namespace akin
