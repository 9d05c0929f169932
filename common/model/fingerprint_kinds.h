#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "common/audio/audio_info.h"
#include "common/model/block_statistics.h"
#include "common/model/embeddings.h"

// All that differs between the kinds of fingerprint, from pooling to the score.

namespace akin {

class Scaling;

/// The values are stored, in models and in part files.
enum class FingerprintKind {
  standard,  ///< akin's own.
  classic,   ///< Saldaña-Ulloa's, as published.
};

struct BlockWeight {
  float spread;       ///< Of the block over a catalogue, against the other blocks'.
  bool standardised;  ///< If not, its values share one unit, and keep their proportions.
};

struct KindRecipe {
  std::string_view name;           ///< As `--fingerprint` takes it.
  std::optional<Excerpt> excerpt;  ///< What is analysed, unless `--excerpt` says otherwise.
  decltype(&pool_standard) pool;

  /// Every block that `pool` gives, measured on freely licensed music by scripts/fit-scales.
  const std::vector<BlockStatistics>& statistics;
  /// How many tracks those statistics count for, beside a sample of this size.
  float (*prior_tracks)(std::size_t sample_size);
  BlockWeight (*weigh)(const BlockStatistics& block);

  /// A map from scaled values to vectors, with a row for each dimension.
  Matrix (*fit_projection)(const Scaling& scaling, std::span<const Pooled> sample);
  /// If so, the model goes on to join a network's embedding, reduce hubness and set outliers apart.
  bool compares_angles;
  /// Restores what `affinity` needs of vectors and offsets, after a linear map. If angles are
  /// compared, that is to give the vectors `lengths`.
  void (*normalise)(Embeddings& tracks, std::span<const float> lengths);
  /// From an affinity to the scale that users see: 0 to 1.
  float (*score)(float affinity);
};

const KindRecipe& recipe_of(FingerprintKind kind);

/// Throws `invalid_argument` unless `name` is a recipe's.
FingerprintKind parse_fingerprint_kind(std::string_view name);

}  // namespace akin
