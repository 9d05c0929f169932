#pragma once

#include <filesystem>

#include "common/core/descriptor.h"

namespace akin {

/// Excludes other threads and processes that lock the same path. It is released when destroyed,
/// or when the process dies.
class FileLock {
 public:
  /// Waits its turn, and logs which process it is waiting for if that takes long.
  explicit FileLock(const std::filesystem::path& path);

 private:
  Descriptor file_;
};

}  // namespace akin
