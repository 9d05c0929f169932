#pragma once

#include <compare>
#include <string>
#include <variant>
#include <vector>

#include "common/catalog/tracks.h"

// Finding tracks by what is known about them. Names and values match in any case.

namespace akin {

/// Met by a track that has any of `values` under `name`: "key", or a metadata name.
struct HasValue {
  std::string name;
  std::vector<std::string> values;
  auto operator<=>(const HasValue&) const = default;
};

/// Met by a track whose `quantity` is known, and from `low` to `high` inclusive.
struct InRange {
  enum class Quantity { year, duration_seconds, tempo_bpm };

  Quantity quantity;
  double low;
  double high;
  auto operator<=>(const InRange&) const = default;
};

using Condition = std::variant<HasValue, InRange>;

/// In no order, and perhaps with repeats.
std::vector<Row> find_by_condition(Catalog& catalog, const Condition& condition);

/// A name as a person typed it, in the form that is stored: lower-case, with `_` for spaces.
std::string metadata_name(std::string_view typed);

/// The separate values in one metadata value, folded: "US; CA" has two. Commas and bars separate
/// too, except in the names of artists and albums.
std::vector<std::string> split_values(std::string_view name, std::string_view value);

/// Records what `find_by_condition` searches, for a track that has no filter values.
void add_filter_values(Catalog& catalog, const Track& track);

}  // namespace akin
