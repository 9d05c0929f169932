#pragma once

#include <chrono>
#include <cstddef>
#include <string>

namespace akin {

/// A line on standard error with the count, the rate and the time left. It shows only on a
/// terminal, and goes away when destroyed.
class ProgressBar {
 public:
  /// `unit` is a plural, such as "files".
  explicit ProgressBar(std::string unit);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { hide(); }

  void update(std::size_t done, std::size_t total);

  /// Makes way for a message, until the next update.
  void hide();

 private:
  using Clock = std::chrono::steady_clock;

  std::string unit_;
  bool on_terminal_;
  bool shown_ = false;
  Clock::time_point started_;
  Clock::time_point drawn_;
};

}  // namespace akin
