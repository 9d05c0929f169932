#include "common/catalog/conditions.h"

#include <algorithm>
#include <cmath>
#include <format>

#include "common/catalog/database.h"
#include "common/catalog/filter_values.h"
#include "common/catalog/row_set.h"
#include "common/core/folding.h"

namespace akin {
namespace {

std::vector<Row> find_rows(Database& database, const HasValue& condition, Row after) {
  std::vector<Row> rows;
  for (const std::string& value : condition.values) {
    // A catalogue of format 1 that cannot be migrated has its values only folded.
    rows.append_range(database.integers(
        "SELECT row FROM labels WHERE name = ? AND value IN (?, ?) AND row > ?",
        folded(condition.name), filter_key(condition.name, value), folded(value), after));
  }
  return rows;
}

// The few latest tracks are quicker to look through than all that are in a range. In these
// statements, a plus sign keeps SQLite from using a column's index.

std::vector<Row> find_between(Database& database, const std::string& name, const std::string& low,
                              const std::string& high, Row after) {
  return database.integers(
      after == 0 ? "SELECT row FROM labels WHERE name = ? AND value BETWEEN ? AND ? AND row > ?"
                 : "SELECT row FROM labels WHERE +name = ? AND value BETWEEN ? AND ? AND row > ?",
      name, low, high, after);
}

std::vector<Row> find_rows(Database& database, const InRange& range, Row after) {
  using enum InRange::Quantity;
  if (range.quantity == metadata) {
    return find_between(database, numbers_name(range.name), number_key(range.low),
                        number_key(range.high), after);
  }
  if (range.quantity == year) {
    const auto digits = [](double number) {
      return std::format("{:04.0f}", std::clamp(number, 0.0, 9999.0));
    };
    return find_between(database, "year", digits(std::ceil(range.low)),
                        digits(std::floor(range.high)), after);
  }
  return database.integers(
      std::format("SELECT row FROM tracks WHERE {0}{1} BETWEEN ? AND ? AND +{1} > 0 AND {2}row > ?",
                  after == 0 ? "" : "+",
                  range.quantity == tempo_bpm ? "tempo_bpm" : "duration_seconds",
                  after == 0 ? "+" : ""),
      range.low, range.high, after);
}

}  // namespace

std::vector<Row> find_by_condition(Catalog& catalog, const Condition& condition, Row after) {
  return std::visit([&](const auto& one) { return find_rows(catalog.database(), one, after); },
                    condition);
}

std::vector<Row> list_meeting(Catalog& catalog, const Condition& condition) {
  return RowSet(find_by_condition(catalog, condition)).rows();
}

std::int64_t count_metadata_edits(Catalog& catalog) {
  return catalog.database().integer("SELECT edits FROM metadata_edits").value();
}

}  // namespace akin
