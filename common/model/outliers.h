#pragma once

#include <span>
#include <vector>

#include "common/model/embeddings.h"

// Scaling vectors to unit length forgets how far each track is from the catalogue's centre. Noise
// is very far out, and would pass for a close neighbour of whatever music lies the same way.

namespace akin {

/// The median of a sample's lengths, or 0 if they are too few to say what is usual.
float usual_length(std::vector<float> lengths);

/// `tracks`, with a new first component and offsets that lower the affinity between an outlier and
/// the rest. `lengths` are those that the vectors had, against a `usual` above 0.
Embeddings with_outliers_apart(const Embeddings& tracks, std::span<const float> lengths,
                               float usual);

}  // namespace akin
