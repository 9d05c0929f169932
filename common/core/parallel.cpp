#include "common/core/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace akin {
namespace {

thread_local bool is_sharing_cores = false;

}  // namespace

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

std::size_t threads_for(std::size_t count, std::size_t per_thread) {
  return is_sharing_cores ? 1 : std::min(available_cores(), count / per_thread + 1);
}

}  // namespace akin
