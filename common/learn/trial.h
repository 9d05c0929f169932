#pragma once

#include <cstddef>
#include <optional>

#include "common/learn/training_set.h"

// Whether learning helps, by cross-validation with folds that share no artist.

namespace akin {

/// A share from 0 to 1, before and after learning.
struct Trial {
  double before = 0;
  double after = 0;
  double noise = 0;  ///< The standard error of their difference.
  std::size_t cases = 0;
  bool is_clear_gain = false;
  bool is_clear_loss = false;
};

/// Each is absent if the training set has too little to measure it on.
struct Trials {
  /// The share of the 5 nearest labelled tracks by other artists that have a label of the seed's.
  std::optional<Trial> precision;

  /// The mean of that share for the nearest 1, 2 and so on to 100. Precision at 5 alone is too
  /// noisy to decide on. The usual average precision would rise even for random labels, merely
  /// because the tracks trained on come to lie in clumps.
  std::optional<Trial> average_precision;

  /// How often a similar pair is closer than a dissimilar one.
  std::optional<Trial> pair_order;

  /// Whether either of the last two is a clear gain, and neither a clear loss.
  bool favour_learning() const;
};

/// The least that a trial needs: tracks that share a label with another artist's, or pairs, half
/// of them similar; and in either case, artists.
constexpr std::size_t min_trial_cases = 20;
constexpr std::size_t min_trial_artists = 5;

Trials try_learning(const TrainingSet& examples, const Learner& learner);

}  // namespace akin
