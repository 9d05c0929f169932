#pragma once

#include <vector>

#include "common/match/passage.h"
#include "common/search/seed.h"
#include "common/search/sound_index.h"

namespace akin {

struct Match {
  Row row = 0;
  float score = 0;  ///< 0 to 1; higher is closer.
  std::vector<Passage> passages;
};

struct SimilarOptions {
  std::size_t count = 10;
  bool refine = true;
  RowFilter filter;  ///< Unset passes all.
};

/// The tracks that sound most like `seed`, best first, without the seed or exact copies of it.
std::vector<Match> find_similar(View& view, const Seed& seed, const SimilarOptions& options);

}  // namespace akin
