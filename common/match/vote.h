#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "common/match/passage_vectors.h"
#include "common/match/profile.h"

namespace akin {

/// How many neighbours to ask a small index for, for each query vector.
constexpr std::size_t hits_per_query = 30;

// How many of the best candidates are worth verifying, as versions and as copies. Further down the
// vote, chance alignments displace more true ones than are gained.
constexpr std::size_t version_depth = 30;
constexpr std::size_t copy_depth = 10;

/// An indexed vector that is near a query vector.
struct PassageHit {
  std::uint32_t query = 0;       ///< Its row in `PassageQueries`.
  std::uint32_t place_code = 0;  ///< From `IndexedPassages`.
  std::int64_t track = 0;        ///< The caller's number for it, from 0 to under 2 to the 40th.
  float similarity = 0;          ///< The inner product, or anything that rises evenly with it.
};

struct Candidate {
  std::int64_t track = 0;
  float votes = 0;
  Transform transform;
  float seed_slice = 0;  ///< A place in the seed, and
  float slice = 0;       ///< the place in the track that seems to play the same.
};

/// What a track's votes are for.
enum class Counting {
  margins,  ///< How near the hits of its best chain are. One short passage can win.
  /// Also how many hits it has. Among many tracks, chance gives wide margins too, and this keeps
  /// more covers in sight.
  margins_and_hits,
};

/// Ranks tracks by their best chain of hits that agree in key shift, tempo and order, and returns
/// up to `limit` of them, best first. A hit counts for more the nearer it is than its query's
/// farthest, so a passage that is like everything counts for less. Hits may be in any order.
std::vector<Candidate> vote(const PassageQueries& queries, std::vector<PassageHit> hits,
                            std::size_t limit, Counting counting = Counting::margins);

/// The same, for hits whose `similarity` is already a margin over chance.
std::vector<Candidate> chain_hits(const PassageQueries& queries,
                                  const std::vector<PassageHit>& hits, std::size_t limit,
                                  Counting counting = Counting::margins);

}  // namespace akin
