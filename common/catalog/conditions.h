#pragma once

#include <compare>
#include <string>
#include <variant>
#include <vector>

#include "common/catalog/tracks.h"

// Finding tracks by what is known about them. Values match as `filter_key` has them.

namespace akin {

/// Met by a track that has any of `values` under `name`: "key", or a metadata name.
struct HasValue {
  std::string name;
  std::vector<std::string> values;
  auto operator<=>(const HasValue&) const = default;
};

/// Met by a track whose `quantity` is known, and from `low` to `high` inclusive.
struct InRange {
  enum class Quantity { year, duration_seconds, tempo_bpm, metadata };

  Quantity quantity;
  double low;
  double high;
  std::string name;  ///< Of the metadata.
  auto operator<=>(const InRange&) const = default;
};

using Condition = std::variant<HasValue, InRange>;

/// Those above `after`, in no order, and perhaps with repeats.
std::vector<Row> find_by_condition(Catalog& catalog, const Condition& condition, Row after = 0);

/// All of them, each once, in rising order.
std::vector<Row> list_meeting(Catalog& catalog, const Condition& condition);

/// Rises whenever a track that is already there gets other metadata. Until it does, a condition's
/// tracks change only by tracks being added and removed.
std::int64_t count_metadata_edits(Catalog& catalog);

}  // namespace akin
