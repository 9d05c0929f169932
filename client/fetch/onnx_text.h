#pragma once

#include <string>

#include "client/fetch/checkpoint.h"

namespace akin {

/// An ONNX model, as its file holds it, from a graph in ONNX's text syntax and operator set 13, and
/// the 32-bit floats that the graph names as its `weights`. Throws `internal`.
std::string assemble_onnx(const std::string& graph, const Checkpoint& weights);

}  // namespace akin
