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

  for (const CopyLink& link : links) {
    const Row first = leader(link.shorter);
    const Row second = leader(link.longer);
    if (first != second) relatives_.insert({{first, second}, {second, first}});
  }

  for (const auto& [row, next] : leaders_) members_[leader(row)].push_back(row);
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

std::vector<Row> CopyGroups::groups_near(Row row) const {
  std::vector groups = {group_of(row)};
  for (auto pair = relatives_.lower_bound({groups[0], 0});
       pair != relatives_.end() && pair->first == groups[0]; ++pair) {
    groups.push_back(pair->second);
  }
  return groups;
}

std::vector<Row> CopyGroups::relatives_of(Row row) const {
  std::vector<Row> rows;
  for (const Row group : groups_near(row)) rows.append_range(copies_of(group));
  return rows;
}

std::vector<Row> CopyGroups::first_of_each(std::vector<Row> rows) const {
  std::unordered_set<Row> covered;
  std::erase_if(rows, [&](Row row) {
    if (covered.contains(group_of(row))) return true;
    covered.insert_range(groups_near(row));
    return false;
  });
  return rows;
}

std::map<Row, std::vector<Row>> CopyGroups::families() const {
  std::map<Row, std::vector<Row>> families;
  std::unordered_set<Row> seen;
  for (const auto& [first, own] : members_) {
    for (std::vector waiting = {first}; !waiting.empty();) {
      const Row group = waiting.back();
      waiting.pop_back();
      if (!seen.insert(group).second) continue;
      families[first].append_range(members_.at(group));
      waiting.append_range(groups_near(group));
    }
  }
  return families;
}

}  // namespace akin
