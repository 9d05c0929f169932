#pragma once

#include <mutex>
#include <optional>

namespace akin {

/// A value that is made on first use, by one thread while others wait.
template <typename T>
class Lazy {
 public:
  /// If `make` throws, the next call tries again.
  template <typename Make>
  const T& get(const Make& make) const {
    const std::scoped_lock lock(mutex_);
    if (!value_) value_.emplace(make());
    return *value_;
  }

 private:
  mutable std::mutex mutex_;
  mutable std::optional<T> value_;
};

}  // namespace akin
