#pragma once

#include <cstddef>
#include <vector>

#include "common/core/matrix.h"
#include "common/model/model.h"

namespace akin {

struct TrainingPair {
  std::size_t a = 0;
  std::size_t b = 0;
  bool similar = false;
};

/// Tracks in random order, and what is known of which are alike. A track that has no label and is
/// in no pair still shows how one artist's tracks differ.
struct TrainingSet {
  FingerprintKind kind = FingerprintKind::standard;
  Embeddings tracks;                 ///< From a model with no emphasis.
  std::vector<std::size_t> artists;  ///< A number for each track.

  /// For each track, numbers below `label_count`. Tracks that share one are similar.
  std::vector<std::vector<std::size_t>> labels;
  std::size_t label_count = 0;

  std::vector<TrainingPair> pairs;
};

/// Finds the directions in which similar tracks agree more than others do. It is a regularised
/// linear discriminant, in a form that takes pairs as well as labels, and its time is linear in
/// the number of each.
class Learner {
 public:
  /// `examples` must outlive the learner.
  explicit Learner(const TrainingSet& examples);

  /// An emphasis, learned with no label or pair of the tracks that are `held_out`. It has no rows
  /// if nothing was found. Thread-safe.
  Matrix learn(const std::vector<bool>& held_out) const;

 private:
  const TrainingSet& examples_;
  Matrix leading_;  // The tracks' leading components.
  Matrix within_artists_;
};

}  // namespace akin
