#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/catalog/catalog.h"
#include "common/match/beat_correlator.h"
#include "common/match/verdict.h"

namespace akin {

/// A track in an answer.
struct Match {
  Row row = 0;
  float score = 0;                 ///< 0 to 1; higher is closer.
  std::optional<Finding> finding;  ///< If it has been checked for the seed's music.
  std::vector<Passage> passages;
  std::size_t seed = 0;          ///< Which of the query's seeds it answers.
  std::optional<BeatPeak> peak;  ///< If it has passed the beat screen, and been refined.
  bool was_screened = false;

  /// In an answer of artists or albums: the one that this track is the nearest of, and `score` is
  /// for.
  struct Group {
    std::string name;
    std::string artist;  ///< Of an album.
    std::size_t tracks = 0;
  };
  std::optional<Group> group;

  bool is_version() const { return finding && finding->is_version(); }
};

}  // namespace akin
