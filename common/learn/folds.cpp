#include "common/learn/folds.h"

#include <algorithm>
#include <utility>

#include "common/core/matrix.h"

namespace akin {

std::size_t Numbering::number_of(std::string_view name) {
  if (name.empty()) return size_++;
  const auto [entry, is_new] = numbers_.emplace(name, size_);
  if (is_new) ++size_;
  return entry->second;
}

std::vector<std::size_t> assign_folds(std::span<const std::size_t> groups,
                                      std::span<const std::size_t> classes, std::size_t count) {
  if (groups.empty()) return {};
  std::vector<std::vector<std::size_t>> members(std::ranges::max(groups) + 1);
  for (std::size_t i = 0; i < groups.size(); ++i) members[groups[i]].push_back(i);

  std::vector<std::size_t> folds(groups.size());
  Table<std::size_t> by_class(std::ranges::max(classes) + 1, count);
  std::vector<std::size_t> sizes(count);
  for (const std::vector<std::size_t>& group : members) {
    if (group.empty()) continue;
    const auto load = [&](std::size_t fold) {
      return std::pair(by_class(classes[group.front()], fold), sizes[fold]);
    };
    std::size_t lightest = 0;
    for (std::size_t fold = 1; fold < count; ++fold) {
      if (load(fold) < load(lightest)) lightest = fold;
    }
    for (const std::size_t example : group) {
      folds[example] = lightest;
      ++by_class(classes[example], lightest);
    }
    sizes[lightest] += group.size();
  }
  return folds;
}

}  // namespace akin
