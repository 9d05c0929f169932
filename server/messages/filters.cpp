#include "server/messages/filters.h"

#include <format>
#include <limits>

#include "common/core/error.h"
#include "common/core/folding.h"
#include "common/features/harmony/key.h"
#include "common/snapshot/snapshot.h"
#include "server/messages/arguments.h"

namespace akin {
namespace {

using Strings = google::protobuf::RepeatedPtrField<std::string>;

constexpr int max_attributes = 100;
constexpr int max_values = 10'000;

void require(bool valid, std::string_view field, std::string_view problem) {
  if (!valid) throw Error(Error::Kind::invalid_argument, std::format("{}: {}", field, problem));
}

bool is_key(const std::string& name) {
  for (int tonic = 0; tonic < static_cast<int>(pitch_classes); ++tonic) {
    for (const bool minor : {false, true}) {
      if (folded(to_string(Key{tonic, minor})) == folded(name)) return true;
    }
  }
  return false;
}

std::vector<Condition> to_conditions(const v1::Filter& filter) {
  std::vector<Condition> conditions;
  const auto add_values = [&](std::string_view field, const std::string& name,
                              const Strings& values) {
    check_count(field, values.size(), max_values);
    if (!values.empty()) conditions.emplace_back(HasValue{name, {values.begin(), values.end()}});
  };
  add_values("filter.genres", "genre", filter.genres());
  add_values("filter.artists", "artist", filter.artists());
  add_values("filter.albums", "album", filter.albums());
  add_values("filter.keys", "key", filter.keys());
  for (const std::string& key : filter.keys()) {
    require(is_key(key), "filter.keys",
            std::format("'{:.40}' is not a key such as 'F# minor' (sharps only)", key));
  }
  check_count("filter.attributes", filter.attributes_size(), max_attributes);
  for (const v1::Filter::Attribute& attribute : filter.attributes()) {
    require(!attribute.name().empty() && !attribute.values().empty(), "filter.attributes",
            "each needs a name and at least one value");
    add_values("filter.attributes.values", metadata_name(attribute.name()), attribute.values());
  }

  const auto add_range = [&](std::string_view field, InRange::Quantity quantity,
                             const v1::Filter::Range& range) {
    if (!range.has_min() && !range.has_max()) return;
    constexpr double open = std::numeric_limits<double>::max();
    const InRange condition{quantity, range.has_min() ? range.min() : -open,
                            range.has_max() ? range.max() : open};
    require(condition.low <= condition.high, field, "min must be a number no greater than max");
    conditions.emplace_back(condition);
  };
  add_range("filter.year", InRange::Quantity::year, filter.year());
  add_range("filter.duration_seconds", InRange::Quantity::duration_seconds,
            filter.duration_seconds());
  add_range("filter.tempo_bpm", InRange::Quantity::tempo_bpm, filter.tempo_bpm());
  return conditions;
}

std::vector<Row> known_rows(Catalog& catalog, std::string_view field, const Strings& ids) {
  check_count(field, ids.size(), max_ids);
  std::vector<Row> rows;
  for (const std::string& id : ids) {
    if (const std::optional<Row> row = find_by_id(catalog, id)) rows.push_back(*row);
  }
  return rows;
}

}  // namespace

RowFilter to_filter(View& view, const v1::Filter& filter) {
  RowFilter rows;
  for (const Condition& condition : to_conditions(filter)) {
    rows.restrict_to(view.snapshot.conditions().rows_meeting(view.catalog, condition));
  }
  if (filter.has_only()) {
    rows.restrict_to(
        std::make_shared<RowSet>(known_rows(view.catalog, "filter.only.ids", filter.only().ids())));
  }
  std::vector<Row> excluded;
  for (const Row row : known_rows(view.catalog, "filter.exclude_ids", filter.exclude_ids())) {
    const std::vector<Row> copies = view.snapshot.copy_groups(view.catalog).relatives_of(row);
    excluded.append_range(copies);
  }
  rows.exclude(excluded);
  return rows;
}

VarietyRules to_rules(const v1::Variety& variety) {
  require(variety.max_per_artist() >= 0, "variety.max_per_artist", "must not be negative");
  require(variety.max_per_album() >= 0, "variety.max_per_album", "must not be negative");
  return {.keep_duplicates = variety.keep_duplicates(),
          .max_per_artist = static_cast<std::size_t>(variety.max_per_artist()),
          .max_per_album = static_cast<std::size_t>(variety.max_per_album()),
          .exclude_seed_artist = variety.exclude_seed_artist(),
          .exclude_seed_album = variety.exclude_seed_album()};
}

}  // namespace akin
