#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace akin {

/// Cuts a stream of unknown length into windows that overlap by half, and picks a few from all
/// through it. Silent ones are passed over. Its memory does not grow with the stream.
class WindowSampler {
 public:
  using Window = std::vector<float>;

  WindowSampler(std::size_t length, std::size_t wanted) : length_(length), wanted_(wanted) {}

  void push(std::span<const float> samples);

  /// From one to `wanted` windows, in order. The last may be short.
  std::vector<Window> finish() &&;

 private:
  void end_window();

  std::size_t length_;
  std::size_t wanted_;
  Window current_;
  std::vector<Window> kept_;  // Every `stride_`th of the `count_` so far.
  std::size_t stride_ = 1;
  std::size_t count_ = 0;
};

}  // namespace akin
