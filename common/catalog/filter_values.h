#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/catalog/tracks.h"

// The values that filters search: those of a track's metadata, and its key.

namespace akin {

/// A name as a person typed it, in the form that is stored: lower-case, with `_` for spaces.
std::string metadata_name(std::string_view typed);

/// The separate values in one metadata value, as written: "US; CA" has two. Commas and bars
/// separate too, except in titles and in the names of people and albums.
std::vector<std::string> split_values(std::string_view name, std::string_view value);

/// The form in which a value under `name` is stored and sought. Names and genres match without
/// their punctuation; other values keep it, since 1.5 is not 15.
std::string filter_key(std::string_view name, std::string_view value);

/// That form of each of the `split_values`.
std::vector<std::string> filter_keys(std::string_view name, std::string_view value);

// A column's numbers are stored again, under a name that no column can have, in a form that sorts.
std::string numbers_name(std::string_view name);
std::string number_key(double number);

/// Records the filter values of a track that has none.
void add_filter_values(Catalog& catalog, const Track& track);

/// A value under `name` that may be a number, but could be read in two ways, such as "1,300".
std::optional<std::string> find_unclear_number(Catalog& catalog, const std::string& name);

/// The names that some track has a value under, in rising order.
std::vector<std::string> list_columns(Catalog& catalog);

/// Whether some track has a value under `name`, which may be a `numbers_name`.
bool has_column(Catalog& catalog, const std::string& name);

struct CountedValue {
  std::string value;  ///< As the first track that has it writes it.
  std::size_t tracks = 0;
};

struct ValuePage {
  std::vector<CountedValue> values;
  std::optional<std::size_t> next;  ///< The `start` of the next page, unless this is the last.
};

/// Up to `limit` of the separate values under `name` in which a word begins with `prefix`, the
/// commonest first.
ValuePage count_values(Catalog& catalog, const std::string& name, std::string_view prefix,
                       std::size_t start, std::size_t limit);

}  // namespace akin
