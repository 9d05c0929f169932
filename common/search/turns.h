#pragma once

#include <optional>
#include <span>
#include <vector>

#include "common/search/seed.h"

namespace akin {

/// Decides which seed the next match is for. Each seed's number of turns follows its weight, to
/// within one. Within that, the turn goes to the seed that brings the mean of those served nearest
/// to the mean of all, so that even a short answer to a long history has the history's proportions.
/// This is Welling's "herding" (2009).
class Turns {
 public:
  /// `seeds` must outlive it.
  explicit Turns(std::span<const Seed> seeds);

  /// Nothing once every seed has been retired.
  std::optional<std::size_t> next();

  /// For a seed that has no more matches.
  void retire(std::size_t seed) { standings_[seed].is_retired = true; }

 private:
  struct Standing {
    double share = 0;
    double turns = 0;
    float to_all = 0;     ///< Its mean affinity with all seeds, by weight.
    float to_served = 0;  ///< The sum of its affinities with the seed of each turn so far.
    bool is_retired = false;
  };

  std::span<const Seed> seeds_;
  std::vector<Standing> standings_;
  double turns_ = 0;
};

}  // namespace akin
