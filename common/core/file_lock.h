#pragma once

#include <filesystem>

#include <functional>
#include "common/core/descriptor.h"

namespace akin {

/// Excludes other threads and processes that lock the same path. It is released when destroyed,
/// or when the process dies.
class FileLock {
 public:
  /// Waits its turn, and logs which process it is waiting for if that takes long. Meanwhile it
  /// calls any `on_wait`, which may throw to give up.
  explicit FileLock(const std::filesystem::path& path, const std::function<void()>& on_wait = {});

 private:
  Descriptor file_;
};

}  // namespace akin
