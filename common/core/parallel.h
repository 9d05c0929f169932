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

}  // namespace akin
