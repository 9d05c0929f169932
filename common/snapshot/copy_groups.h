#pragma once

#include <map>
#include <span>
#include <unordered_map>
#include <vector>

#include "common/catalog/copies.h"

namespace akin {

/// Tracks gathered by recording. Whole copies chain together. A partial copy joins the group of one
/// track that holds it, so a jingle that two songs share does not make them one.
class CopyGroups {
 public:
  explicit CopyGroups(std::span<const CopyLink> links);

  /// The same for all copies of a recording, and for nothing else.
  Row group_of(Row row) const;

  /// `row` and its copies, in rising order.
  std::vector<Row> copies_of(Row row) const;

  /// `rows` without those that have a copy earlier among them.
  std::vector<Row> first_of_each(std::vector<Row> rows) const;

  /// The groups of two or more.
  const std::map<Row, std::vector<Row>>& groups() const { return members_; }

 private:
  std::unordered_map<Row, Row> leaders_;
  std::map<Row, std::vector<Row>> members_;
};

}  // namespace akin
