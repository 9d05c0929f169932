#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "common/catalog/tracks.h"
#include "common/snapshot/searcher.h"

namespace akin {

/// A mean over the seeds to which a measure applies.
struct Mean {
  double total = 0;
  std::size_t seeds = 0;

  void add(double value) {
    total += value;
    ++seeds;
  }
  double value() const { return seeds == 0 ? 0 : total / seeds; }
};

/// How well `find_similar` agrees with a catalogue's own labels.
struct Evaluation {
  std::size_t tracks = 0;

  /// The share of the top K in the seed's genre, with the seed's artist left out.
  Mean genre_precision;

  /// What the model has learned from. The other measures include the tracks that it was trained on.
  std::vector<std::string> learned_from;
  std::size_t trained_tracks = 0;

  /// `genre_precision` for the seeds that were not trained on, nor any other track of their artist.
  Mean untrained_genre_precision;

  /// What random answers would score on `genre_precision`.
  Mean genre_chance;

  /// Whether the nearest track is by the seed's artist, for seeds whose artist has another track.
  Mean same_artist;

  /// Saldaña-Ulloa's measure: whether any of the top 3 is in the seed's genre.
  Mean genre_in_top_three;

  // How `find_versions` ranks the first other track of the seed's work, for seeds that have one.
  Mean version_first;
  Mean version_reciprocal_rank;

  // Matches marked `is_version`, over all seeds that have a work.
  std::size_t true_flags = 0;
  std::size_t false_flags = 0;

  // Hubness, from how many top-K lists each track is in. That takes every track as a seed.
  bool has_hubness = false;
  double hub_skewness = 0;
  std::size_t largest_hub = 0;
  double never_listed = 0;  ///< A share of the tracks.
};

/// Of more tracks than `max_seeds`, so many are seeds, the same ones each time.
Evaluation evaluate(Searcher& searcher, std::size_t k, bool refine,
                    std::size_t max_seeds = no_limit);

}  // namespace akin
