#pragma once

#include <optional>
#include <span>
#include <vector>

#include "common/core/matrix.h"
#include "common/features/pooled/pooled.h"

namespace akin {

// The pooled blocks that a pretrained network adds.
constexpr const char* embedding_block = "network_embedding";
constexpr const char* tags_block = "network_tags";

/// Those tracks of a sample that have a certain block.
struct TracksHaving {
  TracksHaving(std::span<const Pooled> sample, const Matrix& all_vectors, const std::string& block);

  Matrix vectors;  ///< Their rows of `all_vectors`.
  Matrix values;
  Matrix half_differences;
};

/// Joins the vector that akin's own blocks give a track to a pretrained network's embedding of it.
/// Every `vectors` here has a row of unit length for each track, from akin's own blocks.
class Fusion {
 public:
  /// Nothing if no track in the sample has an embedding.
  static std::optional<Fusion> fit(std::span<const Pooled> sample, const Matrix& vectors);

  /// For `vectors` of `columns` values. Throws `corrupt`.
  static Fusion decode(ByteView bytes, std::size_t columns);
  Bytes encode() const;

  std::size_t dimensions() const;

  /// A row of unit length for each track. One with no embedding has it estimated from its vector.
  Matrix join(std::span<const Pooled> tracks, const Matrix& vectors) const;

 private:
  /// Centred, discounted and of unit length.
  Matrix prepared(Matrix embeddings) const;

  Matrix mean_;  // One row.
  Matrix discount_;
  Matrix estimate_;    // From vectors to prepared embeddings.
  Matrix components_;  // Of the two side by side. Empty, to keep all, for a small sample.
};

}  // namespace akin
