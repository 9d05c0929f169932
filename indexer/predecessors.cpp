#include "indexer/predecessors.h"

#include <algorithm>
#include <map>

namespace akin {

std::vector<std::optional<KnownPart>> find_predecessors(std::span<const KnownPart> parts,
                                                        std::span<const KnownPart> known) {
  std::vector<std::optional<KnownPart>> predecessors(parts.size());
  std::vector<bool> followed(known.size());
  const auto pair_by = [&](const auto& key_of) {
    std::map<decltype(key_of(KnownPart())), std::size_t> free;
    for (std::size_t i = 0; i < known.size(); ++i) {
      if (!followed[i]) free.emplace(key_of(known[i]), i);
    }
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const auto found = free.find(key_of(parts[i]));
      if (predecessors[i] || found == free.end()) continue;
      predecessors[i] = known[found->second];
      followed[found->second] = true;
    }
  };
  pair_by([](const KnownPart& part) { return std::pair(part.part == 0, part.start_seconds); });
  pair_by([](const KnownPart& part) { return part.part; });

  const auto is_whole_removal = [](const KnownPart& part) {
    return part.part == 0 && part.row == 0;
  };
  if (std::ranges::any_of(known, is_whole_removal)) {
    for (std::optional<KnownPart>& one : predecessors) one = one.value_or(KnownPart());
  }
  return predecessors;
}

}  // namespace akin
