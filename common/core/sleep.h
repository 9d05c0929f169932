#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <stop_token>

namespace akin {

/// Sleeps. False if it was told to stop first.
inline bool sleep_unless_stopped(const std::stop_token& stop,
                                 std::chrono::steady_clock::duration time) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
  return !stop.stop_requested();
}

}  // namespace akin
