#pragma once

#include <cstddef>
#include <filesystem>
#include <limits>

namespace akin {

/// What a container or a systemd unit allows a process and its children together.
struct CgroupLimits {
  static constexpr std::size_t none = std::numeric_limits<std::size_t>::max();

  std::size_t cores = none;  ///< Rounded up.
  std::size_t memory_bytes = none;
};

/// The tightest limits on this process's control groups and those above them, in version 1 or 2.
/// `root` holds `proc` and `sys`.
CgroupLimits read_cgroup_limits(const std::filesystem::path& root = "/");

/// The cores that this process may use, by its affinity and its control groups.
std::size_t available_cores();

/// Has the allocator keep some freed memory for the next file or query. Returning it and faulting
/// it in again costs several percent of the time.
void keep_freed_memory();

}  // namespace akin
