#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/catalog/learning.h"
#include "common/learn/trial.h"

namespace akin {

/// What to learn from, besides the catalogue's judgements.
struct LearningSources {
  std::string column;            ///< A metadata name, or empty.
  std::vector<Judgement> pairs;  ///< Each overrides a stored judgement of the same tracks.
};

struct Learning {
  std::vector<std::string> sources;
  std::size_t labelled_tracks = 0;
  std::size_t labels = 0;
  std::size_t pairs = 0;
  Trials trials;
  std::optional<LearningRecord> record;  ///< Only if the trials favour it.
};

/// Learns afresh, and stores nothing. Needs a `ReadTransaction`. Throws `conflict`, saying what is
/// needed, if there is too little to learn from or to test on.
Learning learn(Catalog& catalog, const LearningSources& sources);

}  // namespace akin
