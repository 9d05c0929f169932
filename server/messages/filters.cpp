#include "server/messages/filters.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <limits>

#include "common/catalog/filter_values.h"
#include "common/core/error.h"
#include "common/core/text.h"
#include "common/features/harmony/key.h"
#include "common/snapshot/snapshot.h"
#include "server/messages/arguments.h"
#include "server/messages/track_message.h"

namespace akin {
namespace {

using Strings = google::protobuf::RepeatedPtrField<std::string>;
using Attributes = google::protobuf::RepeatedPtrField<v1::Filter::Attribute>;

constexpr int max_attributes = 100;
constexpr int max_values = 10'000;

/// One of a filter's conditions.
struct Step {
  std::string wording;  ///< As in "genre is Jazz".
  std::function<void(RowFilter&)> apply;
};

std::string stored_key(std::string_view field, const std::string& typed) {
  const std::optional<Key> key = parse_key(typed);
  require(key.has_value(), field,
          std::format("'{:.40}' is not a key such as 'F# minor', 'Bb major', 'Am' or '8A'", typed));
  return to_string(*key);
}

class StepList {
 public:
  explicit StepList(View& view) : view_(view) {}

  /// With `bars`, the tracks that have the values are the ones left out.
  void add_values(std::string_view field, const std::string& name, const Strings& values,
                  bool bars = false) {
    check_count(field, values.size(), max_values);
    if (values.empty()) return;
    HasValue condition{name, {values.begin(), values.end()}};
    if (field == "filter.keys") {
      for (std::string& key : condition.values) key = stored_key(field, key);
    } else if (name == "key") {  // The caller's own column of that name may hold anything.
      for (const std::string& typed : values) {
        if (const std::optional<Key> key = parse_key(typed))
          condition.values.push_back(to_string(*key));
      }
    }
    add(std::format("{} is {}{:.100}{}", name, bars ? "not " : "", values[0],
                    values.size() > 1 ? " or another of those given" : ""),
        std::move(condition), bars);
  }

  void add_attributes(std::string_view field, const Attributes& attributes, bool bars) {
    check_count(field, attributes.size(), max_attributes);
    for (const v1::Filter::Attribute& attribute : attributes) {
      require(!attribute.name().empty() && !attribute.values().empty(), field,
              "each needs a name and at least one value");
      add_values(std::string(field) + ".values",
                 require_column(view_.catalog, field, attribute.name()), attribute.values(), bars);
    }
  }

  /// `range` has an optional `min` and `max`. Answers round the value to `shown_step`.
  void add_range(std::string_view field, const std::string& name, InRange::Quantity quantity,
                 const auto& range, double shown_step = 0) {
    if (!range.has_min() && !range.has_max()) return;
    constexpr double open = std::numeric_limits<double>::max();
    const double low = range.has_min() ? range.min() : -open;
    const double high = range.has_max() ? range.max() : open;
    require(low <= high, field, "min must be a number no greater than max");
    const std::string wording = !range.has_max()   ? std::format("at least {}", low)
                                : !range.has_min() ? std::format("at most {}", high)
                                                   : std::format("from {} to {}", low, high);
    const auto [lowest, highest] = shown_within(low, high, shown_step);
    add(name + " is " + wording, InRange{quantity, lowest, highest, name});
  }

  void add_attribute_range(const v1::Filter::AttributeRange& range) {
    constexpr std::string_view field = "filter.ranges";
    require(range.has_min() || range.has_max(), field, "each needs a min or a max");
    const std::string name = require_column(view_.catalog, field, range.name());
    if (name == "year") return add_range(field, name, InRange::Quantity::year, range);
    const std::optional<std::string> unclear = find_unclear_number(view_.catalog, name);
    require(!unclear, field,
            std::format("a track has '{:.40}' as its {}, which could be read in two ways: write "
                        "numbers as 1300 or 12.5",
                        unclear.value_or(""), name));
    require(has_column(view_.catalog, numbers_name(name)), field,
            std::format("no track has a number, such as 12.5, as its {}", name));
    add_range(field, name, InRange::Quantity::metadata, range);
  }

  std::vector<Step> steps;

 private:
  /// The stretch of true values that are shown as from `low` to `high`.
  static std::pair<double, double> shown_within(double low, double high, double step) {
    if (step == 0) return {low, high};
    constexpr double slack = 1e-3;  // For a tempo that has passed through 32 bits.
    return {(std::ceil(low / step - slack) - 0.5) * step,
            (std::floor(high / step + slack) + 0.5) * step};
  }

  void add(std::string wording, Condition condition, bool bars = false) {
    steps.push_back({std::move(wording),
                     [&view = view_, condition = std::move(condition), bars](RowFilter& filter) {
                       auto rows = view.snapshot.conditions().rows_meeting(view.catalog, condition);
                       bars ? filter.bar(std::move(rows)) : filter.restrict_to(std::move(rows));
                     }});
  }

  View& view_;
};

std::vector<Row> known_rows(Catalog& catalog, std::string_view field, const Strings& ids) {
  check_count(field, ids.size(), max_ids);
  std::vector<Row> rows;
  for (const std::string& id : ids) {
    if (const std::optional<Row> row = find_by_id(catalog, id)) rows.push_back(*row);
  }
  return rows;
}

/// They refer to both arguments.
std::vector<Step> to_steps(View& view, const v1::Filter& filter) {
  using enum InRange::Quantity;
  StepList list(view);
  list.add_values("filter.genres", "genre", filter.genres());
  list.add_values("filter.artists", "artist", filter.artists());
  list.add_values("filter.albums", "album", filter.albums());
  list.add_values("filter.keys", "key", filter.keys());
  list.add_attributes("filter.attributes", filter.attributes(), /*bars=*/false);
  list.add_range("filter.year", "year", year, filter.year());
  list.add_range("filter.duration_seconds", "length in seconds", duration_seconds,
                 filter.duration_seconds(), shown_seconds_step);
  list.add_range("filter.tempo_bpm", "tempo", tempo_bpm, filter.tempo_bpm(), shown_tempo_step);
  check_count("filter.ranges", filter.ranges_size(), max_attributes);
  for (const v1::Filter::AttributeRange& range : filter.ranges()) list.add_attribute_range(range);
  list.add_attributes("filter.without", filter.without(), /*bars=*/true);

  if (filter.has_only()) {
    list.steps.push_back({"id is one of those to choose among", [&](RowFilter& rows) {
                            rows.restrict_to(std::make_shared<RowSet>(
                                known_rows(view.catalog, "filter.only.ids", filter.only().ids())));
                          }});
  }
  if (!filter.exclude_ids().empty()) {
    list.steps.push_back(
        {"id is not one of those left out", [&](RowFilter& rows) {
           std::vector<Row> excluded;
           for (const Row row :
                known_rows(view.catalog, "filter.exclude_ids", filter.exclude_ids())) {
             excluded.append_range(view.snapshot.copy_groups(view.catalog).relatives_of(row));
           }
           rows.exclude(excluded);
         }});
  }
  return std::move(list.steps);
}

}  // namespace

RowFilter to_filter(View& view, const v1::Filter& filter) {
  RowFilter rows;
  for (const Step& step : to_steps(view, filter)) step.apply(rows);
  return rows;
}

std::optional<std::string> blame_condition(View& view, const v1::Filter& filter,
                                           const std::function<bool(const RowFilter&)>& has_any) {
  RowFilter so_far;
  if (!has_any(so_far)) return std::nullopt;
  for (const Step& step : to_steps(view, filter)) {
    step.apply(so_far);
    if (has_any(so_far)) continue;
    RowFilter alone;
    step.apply(alone);
    return std::format("there is no other track whose {}{}", step.wording,
                       has_any(alone) ? ", among those that pass the rest of the filter" : "");
  }
  return std::nullopt;
}

std::string require_column(Catalog& catalog, std::string_view field, const std::string& typed) {
  std::string name = metadata_name(typed);
  // A filter on one of these is no slip of the pen, even in a catalogue that has no tags.
  constexpr std::string_view usual[] = {"title", "artist", "album", "genre", "year", "key"};
  if (std::ranges::contains(usual, name) || (!name.contains(' ') && has_column(catalog, name)))
    return name;
  std::vector<std::string> names = list_columns(catalog);
  if (names.empty()) names.assign(std::begin(usual), std::end(usual));
  const auto distance = [&](const std::string& other) {
    return edit_distance(name.substr(0, 100), other.substr(0, 100));
  };
  throw Error(Error::Kind::invalid_argument,
              std::format("{}: no track has a column named '{:.100}'; the nearest is '{:.100}'",
                          field, name, std::ranges::min(names, {}, distance)));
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
