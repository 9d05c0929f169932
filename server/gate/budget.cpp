#include "server/gate/budget.h"

#include "common/core/error.h"

namespace akin {

void Budget::Share::add(std::size_t amount) {
  std::size_t used = budget_.used_;
  do {
    if (amount > budget_.total_ - used) {
      throw Error(Error::Kind::overloaded,
                  "the server has too many " + budget_.name_ + " in progress: try again shortly");
    }
  } while (!budget_.used_.compare_exchange_weak(used, used + amount));
  held_ += amount;
}

}  // namespace akin
