#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "common/core/blocks.h"
#include "common/core/matrix.h"
#include "common/features/pooled/pooled.h"
#include "common/model/fingerprint_kinds.h"

namespace akin {

/// `tracks` of a `kind`, after a linear `map` that has a row for each output.
Embeddings mapped(FingerprintKind kind, const Embeddings& tracks, const Matrix& map);

/// Maps pooled fingerprints, with any blocks that a pretrained network adds, to vectors. It is
/// immutable, cheap to copy, and thread-safe. A track's embedding depends on its fingerprint and
/// the model alone.
class Model {
 public:
  /// A larger sample than this would add cost and no accuracy.
  static constexpr std::size_t max_sample_size = 8192;

  /// Fits on distinct recordings in random order, of which there may be none. The same sample
  /// gives the same model.
  static Model fit(FingerprintKind kind, std::span<const Pooled> sample);

  /// Throws `corrupt`.
  static Model decode(ByteView bytes);
  Bytes encode() const;

  /// This model, which has no emphasis, with one (see emphasis.h). It keeps its dimensions, and
  /// orders them anew on `sample`, which are vectors from this model.
  Model with_emphasis(const Matrix& emphasis, const Matrix& sample) const;

  /// The model as it was fitted.
  Model without_emphasis() const;

  std::size_t dimensions() const;

  /// False for a model fitted on too few tracks to tell which components matter: it keeps them
  /// all, and its leading ones say little about tracks that it has not seen.
  bool is_reduced() const;

  Embeddings embed(std::span<const Pooled> tracks) const;

  /// Whether it was fitted on tracks that have a pretrained network's tags.
  bool knows_tags() const;

  /// An ideal track, which has each of those tags in proportion to its weight. Throws `corrupt`
  /// unless there is a weight for each.
  Embeddings embed_tags(std::span<const float> weights) const;

  /// An affinity on the scale that users see: 0 to 1, rising with it, the same for every query.
  float score(float affinity) const;

 private:
  struct State;

  explicit Model(State state);

  std::shared_ptr<const State> state_;
};

}  // namespace akin
