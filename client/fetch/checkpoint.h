#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace akin {

struct StoredTensor {
  std::vector<std::int64_t> shape;
  std::string bytes;
};

/// Tensors by name.
using Checkpoint = std::map<std::string, StoredTensor>;

/// Reads a small TensorFlow checkpoint, given its two files. The index must fit
/// in one block, as that of a few thousand tensors does. Throws `corrupt`.
Checkpoint read_checkpoint(std::string_view index, std::string_view data);

}  // namespace akin
