#include "common/core/resources.h"

#include <malloc.h>
#include <sched.h>

#include <algorithm>
#include <fstream>
#include <thread>

#include "common/core/text.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

/// Empty if there is no such file.
std::string first_line(const fs::path& file) {
  std::string line;
  std::getline(std::ifstream(file), line);
  return line;
}

/// A limit that is not set reads as "max" or "-1".
void tighten(CgroupLimits& limits, const fs::path& group) {
  const auto limit_cores = [&](std::string_view quota, std::string_view period) {
    const auto used = parse_number<std::size_t>(quota);
    const std::size_t whole = parse_number<std::size_t>(period).value_or(0);
    if (used && whole > 0) limits.cores = std::min(limits.cores, (*used + whole - 1) / whole);
  };
  const std::string both = first_line(group / "cpu.max");
  std::apply(limit_cores, split_at(both, ' '));
  limit_cores(first_line(group / "cpu.cfs_quota_us"), first_line(group / "cpu.cfs_period_us"));

  for (const char* name : {"memory.max", "memory.limit_in_bytes"}) {
    const auto bytes = parse_number<std::size_t>(first_line(group / name));
    limits.memory_bytes = std::min(limits.memory_bytes, bytes.value_or(CgroupLimits::none));
  }
}

std::size_t count_cores() {
  cpu_set_t affinity;
  const std::size_t cores = sched_getaffinity(0, sizeof affinity, &affinity) == 0
                                ? CPU_COUNT(&affinity)
                                : std::thread::hardware_concurrency();
  return std::max<std::size_t>(std::min(cores, read_cgroup_limits().cores), 1);
}

}  // namespace

CgroupLimits read_cgroup_limits(const fs::path& root) {
  CgroupLimits limits;
  std::ifstream memberships(root / "proc/self/cgroup");
  // Each line is NUMBER:CONTROLLERS:PATH, with no controllers in version 2.
  for (std::string line; std::getline(memberships, line);) {
    const auto [controllers, path] = split_at(split_at(line, ':').second, ':');
    if (!controllers.empty() && !controllers.contains("cpu") && controllers != "memory") continue;
    // From the top, which in a container is often its own group, whatever the path says.
    fs::path group = root / "sys/fs/cgroup" / controllers;
    tighten(limits, group);
    for (const fs::path& name : fs::path(path).relative_path()) tighten(limits, group /= name);
  }
  return limits;
}

std::size_t available_cores() {
  static const std::size_t cores = count_cores();
  return cores;
}

void keep_freed_memory() {
  constexpr int kept_bytes = 16 << 20;
  ::mallopt(M_MXFAST, 0);  // Otherwise these bins are merged at each large request.
  ::mallopt(M_TRIM_THRESHOLD, kept_bytes);
  ::mallopt(M_MMAP_THRESHOLD, kept_bytes);
}

}  // namespace akin
