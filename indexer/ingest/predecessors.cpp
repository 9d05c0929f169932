#include "indexer/ingest/predecessors.h"

#include <algorithm>
#include <map>

namespace akin {

std::vector<std::optional<KnownEntry>> find_predecessors(std::span<const KnownEntry> entries,
                                                         std::span<const KnownEntry> known) {
  std::vector<std::optional<KnownEntry>> predecessors(entries.size());
  std::vector<bool> followed(known.size());
  const auto pair_by = [&](const auto& key_of) {
    std::map<decltype(key_of(KnownEntry())), std::size_t> free;
    for (std::size_t i = 0; i < known.size(); ++i) {
      if (!followed[i]) free.emplace(key_of(known[i]), i);
    }
    for (std::size_t i = 0; i < entries.size(); ++i) {
      const auto found = free.find(key_of(entries[i]));
      if (predecessors[i] || found == free.end()) continue;
      predecessors[i] = known[found->second];
      followed[found->second] = true;
    }
  };
  pair_by([](const KnownEntry& entry) {
    return std::pair(entry.cue_number == 0, entry.start_seconds);
  });
  pair_by([](const KnownEntry& entry) { return entry.cue_number; });

  const auto is_whole_removal = [](const KnownEntry& entry) {
    return entry.cue_number == 0 && entry.row == 0;
  };
  if (std::ranges::any_of(known, is_whole_removal)) {
    for (std::optional<KnownEntry>& one : predecessors) one = one.value_or(KnownEntry());
  }
  return predecessors;
}

}  // namespace akin
