#include "client/options/query_options.h"

#include <map>

#include "client/options/values.h"
#include "common/core/error.h"
#include "common/core/log.h"
#include "common/core/text.h"

namespace akin {
namespace {

/// Tempos and lengths are shown as whole numbers.
constexpr double rounding = 0.5;

/// MIN:MAX with either end left open, or one value. A whole number stands for all within `slack` of
/// it.
v1::Filter::Range to_range(const std::string& option, std::string_view text, double slack = 0) {
  const std::size_t colon = text.find(':');
  const auto end_at = [&](std::string_view typed, double outwards) {
    return to_number(option + " MIN:MAX", typed) + (typed.contains('.') ? 0 : outwards);
  };
  v1::Filter::Range range;
  if (const std::string_view low = trim(text.substr(0, colon)); !low.empty())
    range.set_min(end_at(low, -slack));
  if (const std::string_view high = trim(text.substr(colon + 1)); !high.empty())
    range.set_max(end_at(high, slack));
  if (range.has_min() && range.has_max() && range.min() > range.max()) {
    throw Error(Error::Kind::invalid_argument, option + " MIN:MAX: give the smaller number first");
  }
  return range;
}

void add_all(const std::vector<std::string>& values,
             google::protobuf::RepeatedPtrField<std::string>* field) {
  for (const std::string& value : values) field->Add(to_utf8(value));
}

void add_attributes(const std::string& option, const std::vector<std::string>& assignments,
                    google::protobuf::RepeatedPtrField<v1::Filter::Attribute>& field) {
  std::map<std::string, std::vector<std::string>> by_name;
  for (const std::string& text : assignments) {
    const auto [name, value] = split_assignment(option, text);
    by_name[to_utf8(name)].push_back(value);
  }
  for (const auto& [name, values] : by_name) {
    v1::Filter::Attribute& attribute = *field.Add();
    attribute.set_name(name);
    add_all(values, attribute.mutable_values());
  }
}

}  // namespace

void FilterOptions::declare(Command& command) {
  command.option("--genre", "NAME", genres, "Only this genre; repeat for any of several");
  command.option("--artist", "NAME", artists, "Only this artist");
  command.option("--album", "NAME", albums, "Only this album");
  command.option("--key", "KEY", keys, "Only this key, as \"F# minor\", Am or 8A");
  command.option("--year", "MIN:MAX", year, "Only these years; either end may be left out");
  command.option("--duration", "MIN:MAX", duration, "Only these lengths, in seconds, as 180:240");
  command.option("--tempo", "MIN:MAX", tempo, "Only these tempos, in beats a minute");
  command.option("--where", "NAME=VALUE", attributes,
                 "Only tracks with this value in a metadata column");
  command.option("--not", "NAME=VALUE", unwanted,
                 "Leave out tracks with this value, as genre=Christmas");
  command.option("--range", "NAME=MIN:MAX", ranges,
                 "Only tracks with such a number in a metadata column");
  command.option("--exclude-id", "ID", excluded_ids, "Leave out this track and its duplicates");
  command.option("--only-id", "ID", only_ids, "Choose only among tracks named like this");
}

v1::Filter FilterOptions::message() const {
  v1::Filter filter;
  add_all(genres, filter.mutable_genres());
  add_all(artists, filter.mutable_artists());
  add_all(albums, filter.mutable_albums());
  add_all(keys, filter.mutable_keys());
  if (!year.empty()) *filter.mutable_year() = to_range("--year", year);
  if (!duration.empty())
    *filter.mutable_duration_seconds() = to_range("--duration", duration, rounding);
  if (const auto& range = filter.duration_seconds(); range.has_min() && range.has_max() &&
                                                     range.max() < 60 &&
                                                     duration.find(':') != std::string::npos) {
    log_info("--duration " + duration + " is a range of seconds, not minutes and seconds");
  }
  if (!tempo.empty()) *filter.mutable_tempo_bpm() = to_range("--tempo", tempo, rounding);
  add_attributes("--where", attributes, *filter.mutable_attributes());
  add_attributes("--not", unwanted, *filter.mutable_without());
  for (const std::string& text : ranges) {
    const auto [name, ends] = split_assignment("--range", text);
    const v1::Filter::Range typed = to_range("--range", ends);
    v1::Filter::AttributeRange& range = *filter.add_ranges();
    range.set_name(to_utf8(name));
    if (typed.has_min()) range.set_min(typed.min());
    if (typed.has_max()) range.set_max(typed.max());
  }
  add_all(excluded_ids, filter.mutable_exclude_ids());
  if (!only_ids.empty()) add_all(only_ids, filter.mutable_only()->mutable_ids());
  return filter;
}

void VarietyOptions::declare(Command& command) {
  command.count("--max-per-artist", max_per_artist, max_results,
                "At most this many by one artist; 0 is no limit", 0);
  command.count("--max-per-album", max_per_album, max_results, "At most this many from one album",
                0);
  command.flag("--exclude-seed-artist", exclude_seed_artist, "Leave out the seed's artist");
  command.flag("--exclude-seed-album", exclude_seed_album, "Leave out the seed's album");
  command.flag("--keep-duplicates", keep_duplicates,
               "List every copy of a recording, the seed's too");
}

v1::Variety VarietyOptions::message() const {
  v1::Variety variety;
  if (max_per_artist >= 0) variety.set_max_per_artist(max_per_artist);
  variety.set_max_per_album(max_per_album);
  variety.set_exclude_seed_artist(exclude_seed_artist);
  variety.set_exclude_seed_album(exclude_seed_album);
  variety.set_keep_duplicates(keep_duplicates);
  return variety;
}

}  // namespace akin
