#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <utility>

#include "common/learn/styles.h"

namespace akin {

/// The style confusions of one revision of a catalogue. Only one is made at a time, so however many
/// callers ask, they take no more memory or cores than one does. Thread-safe.
class StyleCache {
 public:
  /// Calls `on_wait`, which may throw, while another is being made.
  template <typename Make>
  StyleConfusion get(std::uint64_t snapshot_serial, bool by_lyrics, const std::string& column,
                     const std::function<void()>& on_wait, const Make& make) {
    std::unique_lock lock(mutex_, std::defer_lock);
    while (!lock.try_lock()) {
      on_wait();
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    if (std::exchange(snapshot_serial_, snapshot_serial) != snapshot_serial) confusions_.clear();
    const std::pair key(by_lyrics, column);
    if (!confusions_.contains(key)) confusions_.emplace(key, make());
    return confusions_.at(key);
  }

 private:
  std::mutex mutex_;
  std::uint64_t snapshot_serial_ = 0;
  std::map<std::pair<bool, std::string>, StyleConfusion> confusions_;
};

}  // namespace akin
