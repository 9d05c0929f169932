#pragma once

#include <span>

#include "common/core/matrix.h"
#include "common/pretrained/pretrained_network.h"

namespace akin {

struct NetworkOutputs {
  Matrix embeddings;  ///< A row for each window.
  Matrix tags;        ///< Rows of probabilities, to be averaged. Empty for a network with no tags.
};

/// Runs `network` in ONNX Runtime, on the calling thread, on one batch of windows from `LogMel`,
/// one under another. The runtime is loaded on first use, and each thread keeps its last network
/// ready. Throws `corrupt` if the weights do not load, or do not fit the manifest.
NetworkOutputs run_network(const PretrainedNetwork& network, Matrix windows);

}  // namespace akin
