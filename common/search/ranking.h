#pragma once

#include <deque>
#include <optional>
#include <span>

#include "common/search/match.h"
#include "common/search/variety.h"

namespace akin {

/// All the tracks that pass a filter, from the most like one seed to the least, found only as they
/// are asked for. Its arguments must outlive it.
class Ranking {
 public:
  struct Options {
    std::size_t expected = 0;  ///< About how many will be asked for.
    bool refine = false;
    std::span<const Seed> avoided;
  };

  Ranking(View& view, const Seed& seed, const RowFilter& filter, const Options& options);

  /// The next that `variety` admits, or nothing when none is left.
  std::optional<Match> next_admitted(Variety& variety);

 private:
  void fetch();
  float steering(Row row) const;
  void refine();

  View& view_;
  const Seed& seed_;
  const RowFilter& filter_;
  Options options_;
  std::vector<Row> fetched_;
  bool exhausted_ = false;
  std::deque<Match> waiting_;
};

}  // namespace akin
