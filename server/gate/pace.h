#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>

namespace akin {

/// How long a caller may keep the server waiting for a request, or to take an answer. It may stall
/// for a few seconds, and must keep up 4 KB a second.
class Pace {
 public:
  using Clock = std::chrono::steady_clock;

  static constexpr std::chrono::seconds patience{5};

  Clock::time_point deadline() const { return deadline_; }

  void count_progress(std::size_t bytes) {
    deadline_ = std::min(Clock::now() + patience,
                         deadline_ + static_cast<Clock::rep>(bytes) * time_per_byte);
  }

 private:
  static constexpr std::chrono::microseconds time_per_byte{250};

  Clock::time_point deadline_ = Clock::now() + patience;
};

}  // namespace akin
