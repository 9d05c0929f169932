#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <span>

#include "common/search/match.h"
#include "common/search/variety.h"

namespace akin {

/// The share of its score that a match keeps, given its `likeness` to each avoided seed.
float share_kept(std::span<const Seed> avoided, const std::function<float(const Seed&)>& likeness);

/// All the tracks that pass a filter, from the most like one seed to the least, found only as they
/// are asked for. The order does not depend on how many are. Its arguments must outlive it.
class Ranking {
 public:
  struct Options {
    bool refine = false;
    std::span<const Seed> avoided;
    float min_score = 0;
  };

  Ranking(View& view, const Seed& seed, const RowFilter& filter, const Options& options);

  /// The next that `variety` admits, or nothing when none is left.
  std::optional<Match> next_admitted(Variety& variety);

 private:
  void fetch();
  std::optional<Match> take_held_back(Variety& variety);
  float steering(Row row) const;
  void refine();

  View& view_;
  const Seed& seed_;
  const RowFilter& filter_;
  Options options_;
  std::vector<Row> fetched_;
  bool exhausted_ = false;
  std::deque<Match> waiting_;
  std::vector<Match> held_back_;  // By a limit that gives way. Best first.
};

}  // namespace akin
