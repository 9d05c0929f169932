#pragma once

#include <map>
#include <set>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "common/catalog/copies.h"

namespace akin {

/// Tracks gathered by recording. Whole copies chain together into groups. A partial link, as to an
/// excerpt, an edit or a remaster, makes two groups *relatives*, and goes no further: the songs of
/// a medley are each related to it, and not to each other.
class CopyGroups {
 public:
  explicit CopyGroups(std::span<const CopyLink> links);

  /// The same for all whole copies of a recording, and for nothing else.
  Row group_of(Row row) const;

  /// `row` and its whole copies, in rising order.
  std::vector<Row> copies_of(Row row) const;

  /// The group of `row`, and then its relatives.
  std::vector<Row> groups_near(Row row) const;

  /// The tracks in those groups.
  std::vector<Row> relatives_of(Row row) const;

  /// `rows` without those that have a copy or a relative earlier among them.
  std::vector<Row> first_of_each(std::vector<Row> rows) const;

  /// The sets of tracks that links of any kind connect, each under its first row.
  std::map<Row, std::vector<Row>> families() const;

 private:
  std::unordered_map<Row, Row> leaders_;
  std::map<Row, std::vector<Row>> members_;  // Of every group that has a link.
  std::set<std::pair<Row, Row>> relatives_;  // Both ways round.
};

}  // namespace akin
