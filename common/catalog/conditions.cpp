#include "common/catalog/conditions.h"

#include <algorithm>
#include <cmath>
#include <format>

#include "common/catalog/database.h"
#include "common/core/folding.h"
#include "common/core/text.h"

namespace akin {
namespace {

std::vector<Row> find_rows(Database& database, const HasValue& condition) {
  std::vector<Row> rows;
  for (const std::string& value : condition.values) {
    const std::vector<Row> found =
        database.integers("SELECT row FROM labels WHERE name = ? AND value = ?",
                          folded(condition.name), folded(value));
    rows.append_range(found);
  }
  return rows;
}

std::vector<Row> find_rows(Database& database, const InRange& range) {
  if (range.quantity == InRange::Quantity::year) {
    const auto digits = [](double year) {
      return std::format("{:04.0f}", std::clamp(year, 0.0, 9999.0));
    };
    return database.integers("SELECT row FROM labels WHERE name = 'year' AND value BETWEEN ? AND ?",
                             digits(std::ceil(range.low)), digits(std::floor(range.high)));
  }
  return database.integers(
      range.quantity == InRange::Quantity::tempo_bpm
          ? "SELECT row FROM tracks WHERE tempo_bpm BETWEEN ? AND ? AND tempo_bpm > 0"
          : "SELECT row FROM tracks WHERE duration_seconds BETWEEN ? AND ?",
      range.low, range.high);
}

}  // namespace

std::vector<Row> find_by_condition(Catalog& catalog, const Condition& condition) {
  return std::visit([&](const auto& one) { return find_rows(catalog.database(), one); }, condition);
}

std::string metadata_name(std::string_view typed) {
  std::string name = ascii_lower(trim(typed));
  std::ranges::replace(name, ' ', '_');
  return name;
}

std::vector<std::string> split_values(std::string_view name, std::string_view value) {
  const char* separators = name == "artist" || name == "album" ? ";" : ";,|";
  std::vector<std::string> values;
  while (!value.empty()) {
    const std::size_t end = std::min(value.find_first_of(separators), value.size());
    if (std::string single = folded(value.substr(0, end)); !single.empty())
      values.push_back(std::move(single));
    value.remove_prefix(std::min(end + 1, value.size()));
  }
  return values;
}

void add_filter_values(Catalog& catalog, const Track& track) {
  Database& database = catalog.database();
  const auto write = [&](const std::string& name, const std::string& value) {
    if (value.empty()) return;
    database.run("INSERT OR IGNORE INTO labels VALUES (?, ?, ?)", folded(name), value, track.row);
  };
  write("key", folded(track.key));
  for (const auto& [name, value] : track.metadata) {
    if (name == "year") {
      write(name, year_of(value));
    } else if (name != "title" && name != "lyrics") {
      const std::string whole = folded(value);
      write(name, whole);
      for (const std::string& single : split_values(name, value)) {
        if (single != whole) write(name, single);
      }
    }
  }
}

}  // namespace akin
