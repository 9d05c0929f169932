#pragma once

#include <chrono>
#include <cstddef>

namespace akin {

/// A line on standard error with a count, the rate and the time left. It shows only on a
/// terminal, and goes away when destroyed.
class ProgressBar {
 public:
  explicit ProgressBar(const char* unit = "files");
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { hide(); }

  void update(std::size_t done, std::size_t total);

  /// Makes way for a message, until the next update.
  void hide();

 private:
  using Clock = std::chrono::steady_clock;

  const char* unit_;
  bool on_terminal_;
  bool shown_ = false;
  Clock::time_point started_;
  Clock::time_point drawn_;
};

}  // namespace akin
