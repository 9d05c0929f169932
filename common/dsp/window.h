#pragma once

#include <cstddef>
#include <vector>

namespace akin {

/// A periodic Hann window.
std::vector<float> hann_window(std::size_t size);

}  // namespace akin
