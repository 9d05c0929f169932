#pragma once

#include <string>

#include "client/fetch/checkpoint.h"

namespace akin {

/// An ONNX model of MusiCNN (Pons and Serra, 2019), from the weights that were trained on the
/// Million Song Dataset and on MagnaTagATune. The first gives `embedding` for each window of `mel`.
/// The second, which knows instruments, hears only the first window of a batch, since it only adds
/// to `tags`. The same weights always give the same bytes.
std::string build_musicnn_graph(const Checkpoint& million_songs, const Checkpoint& magnatagatune);

}  // namespace akin
