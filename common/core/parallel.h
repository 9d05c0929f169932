#pragma once

#include <cstddef>
#include <functional>

#include "common/core/resources.h"

namespace akin {

/// Calls `work(i)` for each i below `count`, in no set order, on up to `threads` threads, the
/// caller's among them. After an exception no further call starts, and the first is rethrown.
/// Inside another loop that has several threads, it starts none.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work,
                  std::size_t threads = available_cores());

/// How many threads `count` items repay, if it takes `per_thread` of them to repay one more.
std::size_t threads_for(std::size_t count, std::size_t per_thread);

}  // namespace akin
