#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "common/dsp/local_aligner.h"
#include "common/features/harmony/music.h"
#include "common/match/beat_correlator.h"
#include "common/match/evidence.h"
#include "common/match/passage.h"
#include "common/match/passage_vectors.h"
#include "common/match/profile.h"
#include "common/match/vote.h"

namespace akin {

/// Stretches of a seed and of another track that follow each other.
struct Alignment {
  float evidence = 0;      ///< See evidence.h.
  Passage passage;         ///< From end to end of `path`, unless that is empty.
  std::vector<Cell> path;  ///< The slices that are paired: `a` in the seed, `b` in the other.
};

struct VersionMatch {
  float score = 0;     ///< From 0 to 1, rising with `evidence`. A version has over 0.5.
  float evidence = 0;  ///< See `fused_evidence`.

  /// What the tracks share is a short loop, such as a stock progression, under different melodies.
  bool only_a_loop = false;

  /// Of the shorter track, by the longest of `passages`.
  double matched_share = 0;

  /// Those of `telling_alignments`.
  std::vector<Passage> passages;

  Alignment whole;    ///< Bridges weak stretches, as a cover needs.
  Alignment closest;  ///< Keeps to what is plainly alike, as a borrowed passage needs.
};

/// The alignments that are worth showing, the most telling first. None if nothing is alike for as
/// long as a bar.
std::vector<const Alignment*> telling_alignments(const VersionMatch& match);

/// As `VersionMatcher` gives it with `a` as the seed, but with the mean evidence of both ways
/// round, so that swapping the two only swaps their places in the result.
VersionMatch match_both_ways(const Music& a, const Music& b);

/// The same, given the match with `a` as the seed.
VersionMatch match_both_ways(const Music& a, const Music& b, VersionMatch forward);

/// Judges whether tracks play the same music as one seed, in any key and tempo, in whole or in
/// part. A result depends on the two tracks alone. Each object serves one thread at a time.
class VersionMatcher {
 public:
  /// `seed` must outlive the matcher.
  explicit VersionMatcher(const Music& seed);

  /// The same, with the seed's `version_queries` made already.
  VersionMatcher(const Music& seed, PassageQueries queries);

  VersionMatch match(const Music& other);

  /// The same, for a pair whose beats have been correlated already.
  VersionMatch match(const Music& other, const BeatPeak& peak);

 private:
  /// The vote of `other`'s passage vectors alone, if any is near one of the seed's.
  std::optional<Candidate> closest_passages(const Music& other) const;

  /// The path through the cells last compared, which are of these ranges, in the tracks' slices.
  LocalAlignment align(const AlignmentKind& kind, SliceRange seed_range, SliceRange range,
                       const Transform& transform);

  /// Follows `path` on at both ends, ten minutes at a time, for as long as the tracks stay alike.
  void extend(std::vector<Cell>& path, const AlignmentKind& kind, const Matrix& other,
              const Transform& transform);

  const Music* seed_;
  Matrix profile_;
  float doubling_;
  PassageQueries queries_;
  std::vector<std::uint8_t> query_codes_;
  BeatCorrelator correlator_;
  LocalAligner aligner_;
};

/// Gives rough evidence at a sixth of a `VersionMatcher`'s cost: from one alignment at half the
/// resolution, in the key and tempo that a track was voted for. Each object serves one thread at a
/// time.
class RoughMatcher {
 public:
  explicit RoughMatcher(const Music& seed);

  float evidence(const Music& other, const Candidate& voted);

 private:
  Matrix coarse_profile_;
  LocalAligner aligner_;
};

}  // namespace akin
