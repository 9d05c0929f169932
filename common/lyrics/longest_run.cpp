#include "common/lyrics/longest_run.h"

namespace akin {

RunFinder::RunFinder(std::span<const int> sequence) : states_(1) {
  std::size_t last = 0;
  for (const int symbol : sequence) last = extend(last, symbol);
}

std::size_t RunFinder::extend(std::size_t last, int symbol) {
  const std::size_t added = states_.size();
  states_.push_back({states_[last].length + 1});
  std::size_t state = last;
  for (; states_[state].next.emplace(symbol, added).second; state = states_[state].shorter) {
    if (state == 0) return added;
  }

  // The longest ending that has been seen before needs a state in which it is the longest run.
  const std::size_t seen = states_[state].next[symbol];
  states_[added].shorter = seen;
  if (states_[seen].length == states_[state].length + 1) return added;
  const std::size_t split = states_.size();
  states_.push_back({states_[state].length + 1, states_[seen].shorter, states_[seen].next});
  states_[seen].shorter = states_[added].shorter = split;
  for (; states_[state].next[symbol] == seen; state = states_[state].shorter) {
    states_[state].next[symbol] = split;
  }
  return added;
}

RunFinder::Run RunFinder::longest_in(std::span<const int> other) const {
  Run longest;
  std::size_t state = 0;
  std::size_t length = 0;
  for (std::size_t i = 0; i < other.size(); ++i) {
    while (state != 0 && !states_[state].next.contains(other[i])) {
      state = states_[state].shorter;
      length = states_[state].length;
    }
    if (const auto next = states_[state].next.find(other[i]); next != states_[state].next.end()) {
      state = next->second;
      if (++length > longest.length) longest = {i + 1 - length, length};
    }
  }
  return longest;
}

}  // namespace akin
