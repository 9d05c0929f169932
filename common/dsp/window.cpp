#include "common/dsp/window.h"

#include <cmath>
#include <numbers>

namespace akin {

std::vector<float> hann_window(std::size_t size) {
  std::vector<float> window(size);
  for (std::size_t i = 0; i < size; ++i) {
    window[i] = 0.5 - 0.5 * std::cos(2 * std::numbers::pi * i / size);
  }
  return window;
}

}  // namespace akin
