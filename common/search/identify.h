#pragma once

#include <functional>
#include <vector>

#include "common/fingerprint/survey.h"
#include "common/snapshot/row_filter.h"
#include "common/snapshot/searcher.h"

namespace akin {

/// A stretch of a file in which one of the catalogue's recordings is heard.
struct Play {
  Row row = 0;
  double start_seconds = 0;  ///< In the file.
  double length_seconds = 0;
  double track_start_seconds = 0;
  double semitones = 0;    ///< How much higher it is in the file.
  double tempo_ratio = 1;  ///< How much faster.
  float score = 0;         ///< From 0.5 to 1, rising with the evidence.
};

/// The plays of tracks that pass `filter`, in order of time. Of two that overlap for the most part,
/// only the clearer is listed. `go_on` is called often, and may throw to give up. Throws `conflict`
/// if the catalogue does without the landmark index.
std::vector<Play> identify(View& view, const Survey& survey, const RowFilter& filter,
                           const std::function<void()>& go_on);

}  // namespace akin
