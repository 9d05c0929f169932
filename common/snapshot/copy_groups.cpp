#include "common/snapshot/copy_groups.h"

#include <algorithm>
#include <unordered_set>

namespace akin {

CopyGroups::CopyGroups(std::span<const CopyLink> links) {
  const auto leader = [&](Row row) {
    Row last = row;
    while (leaders_.try_emplace(last, last).first->second != last) last = leaders_[last];
    return leaders_[row] = last;
  };
  for (const CopyLink& link : links) {
    if (link.partial) continue;
    const Row first = leader(link.shorter);
    const Row second = leader(link.longer);
    leaders_[std::max(first, second)] = std::min(first, second);
  }

  // Each set of whole copies may be taken in by one other. Having been, it is no longer a leader.
  std::vector<std::pair<Row, Row>> parts;
  for (const CopyLink& link : links) {
    if (link.partial) parts.emplace_back(leader(link.shorter), link.longer);
  }
  for (const auto& [part, whole] : parts) {
    if (leader(part) == part) leaders_[part] = leader(whole);
  }

  for (const auto& [row, next] : leaders_) members_[leader(row)].push_back(row);
  std::erase_if(members_, [](const auto& group) { return group.second.size() < 2; });
  for (auto& [group, rows] : members_) std::ranges::sort(rows);
}

Row CopyGroups::group_of(Row row) const {
  const auto found = leaders_.find(row);
  return found == leaders_.end() ? row : found->second;
}

std::vector<Row> CopyGroups::copies_of(Row row) const {
  const auto found = members_.find(group_of(row));
  return found == members_.end() ? std::vector{row} : found->second;
}

std::vector<Row> CopyGroups::first_of_each(std::vector<Row> rows) const {
  std::unordered_set<Row> seen;
  std::erase_if(rows, [&](Row row) { return !seen.insert(group_of(row)).second; });
  return rows;
}

}  // namespace akin
