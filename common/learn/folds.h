#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

// Dividing examples so that a method can be tested on those that it was not trained on.

namespace akin {

/// Numbers names from 0, in order of first appearance.
class Numbering {
 public:
  /// An empty name stands for something unknown, and gets a new number each time.
  std::size_t number_of(std::string_view name);

  std::size_t size() const { return size_; }

 private:
  std::unordered_map<std::string, std::size_t> numbers_;
  std::size_t size_ = 0;
};

/// A fold below `count` for each example. The examples of one group share a fold, and each class is
/// spread over the folds as evenly as that allows. Examples in random order give random folds.
std::vector<std::size_t> assign_folds(std::span<const std::size_t> groups,
                                      std::span<const std::size_t> classes, std::size_t count);

}  // namespace akin
