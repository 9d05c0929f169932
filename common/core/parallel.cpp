#include "common/core/parallel.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <fstream>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace akin {
namespace {

thread_local bool is_sharing_cores = false;

std::size_t count_cores() {
  cpu_set_t affinity;
  std::size_t cores = sched_getaffinity(0, sizeof affinity, &affinity) == 0
                          ? CPU_COUNT(&affinity)
                          : std::thread::hardware_concurrency();
  // "QUOTA PERIOD" in a limited container; "max PERIOD" or no such file elsewhere.
  std::ifstream limit("/sys/fs/cgroup/cpu.max");
  std::size_t quota = 0;
  std::size_t period = 0;
  if (limit >> quota >> period && period > 0) {
    cores = std::min(cores, (quota + period - 1) / period);
  }
  return std::max<std::size_t>(cores, 1);
}

}  // namespace

std::size_t available_cores() {
  static const std::size_t cores = count_cores();
  return cores;
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work,
                  std::size_t threads) {
  threads = is_sharing_cores ? 1 : std::min(threads, count);
  std::atomic<std::size_t> next = 0;
  std::once_flag failed;
  std::exception_ptr failure;
  const auto run = [&] {
    const bool was_sharing = std::exchange(is_sharing_cores, is_sharing_cores || threads > 1);
    try {
      for (std::size_t i = next++; i < count; i = next++) work(i);
    } catch (...) {
      next = count;
      std::call_once(failed, [&] { failure = std::current_exception(); });
    }
    is_sharing_cores = was_sharing;
  };
  {
    std::vector<std::jthread> others;
    for (std::size_t i = 1; i < threads; ++i) others.emplace_back(run);
    run();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace akin
