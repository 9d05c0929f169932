#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/catalog/catalog.h"
#include "common/core/matrix.h"
#include "common/model/model.h"

// How styles relate, from the mistakes of a classifier, after Carvalho, "A case study in music
// style's similarity analysis using deep learning". See docs/learning.md.

namespace akin {

struct StyleConfusion {
  std::vector<std::string> styles;  ///< In alphabetical order.
  std::size_t styles_left_out = 0;
  std::size_t songs = 0;
  double chance = 0;
  double accuracy = 0;
  std::optional<double> accuracy_by_artist;  ///< Nothing if no style has two artists.
  Table<double> confusion;  ///< With random folds: a row's songs that were taken for a column's.
};

/// Carvalho's matrix: the share of all mistakes that are between two styles, or 1 on the diagonal.
Table<double> style_similarity(const Table<double>& confusion);

struct StyleOptions {
  std::string column = "genre";           ///< The metadata name whose values are the styles.
  std::function<void()> on_step = [] {};  ///< As for `cross_classify`.
};

struct StyledSong {
  std::string style;  ///< Of several, separated as in metadata, the first counts.
  std::string artist;
  std::string lyrics;
};

// Each is repeatable, takes a sample if there are many songs, and throws `conflict`, saying what
// is needed, unless two styles have enough songs.

StyleConfusion classify_by_lyrics(std::vector<StyledSong> songs, const StyleOptions& options);
StyleConfusion classify_by_lyrics(Catalog& catalog, const StyleOptions& options);

/// What `model` has learned is left out, since it may have been trained on these very styles.
StyleConfusion classify_by_sound(Catalog& catalog, const Model& model, const StyleOptions& options);

}  // namespace akin
