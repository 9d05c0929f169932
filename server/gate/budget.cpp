#include "server/gate/budget.h"

#include "common/core/error.h"

namespace akin {

void Budget::Share::hold(std::size_t amount) {
  if (amount <= held_) return;
  const std::size_t more = amount - held_;
  std::size_t used = budget_.used_;
  do {
    if (more > budget_.total_ - used) {
      throw Error(Error::Kind::overloaded,
                  "the server has too many " + budget_.name_ + " in progress: try again shortly");
    }
  } while (!budget_.used_.compare_exchange_weak(used, used + more));
  held_ = amount;
}

}  // namespace akin
