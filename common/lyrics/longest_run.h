#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <vector>

namespace akin {

/// Finds the longest run of symbols that other sequences share with one, in time about linear in
/// their lengths. It is the suffix automaton of Blumer et al.
class RunFinder {
 public:
  struct Run {
    std::size_t start = 0;
    std::size_t length = 0;
  };

  explicit RunFinder(std::span<const int> sequence);

  /// The first of the longest, as a part of `other`.
  Run longest_in(std::span<const int> other) const;

 private:
  /// The runs that end at the same places in the sequence. State 0 is the empty run.
  struct State {
    std::size_t length = 0;   ///< Of the longest of them.
    std::size_t shorter = 0;  ///< The state of their longest ending that is not one of them.
    std::map<int, std::size_t> next;
  };

  std::size_t extend(std::size_t last, int symbol);

  std::vector<State> states_;
};

}  // namespace akin
