#include "client/options/query_options.h"

#include <map>

#include "client/options/seed_argument.h"
#include "common/core/error.h"
#include "common/core/log.h"
#include "common/core/text.h"

namespace akin {
namespace {

/// Tempos and lengths are shown as whole numbers.
constexpr double rounding = 0.5;

double to_number(const std::string& option, std::string_view text) {
  const std::optional<double> number = parse_number<double>(text);
  if (!number) {
    throw Error(Error::Kind::invalid_argument,
                option + ": '" + std::string(text) + "' is not a number");
  }
  return *number;
}

/// MIN:MAX with either end left open, or one value, which stands for all within `slack` of it.
v1::Filter::Range to_range(const std::string& option, std::string_view text, double slack = 0) {
  const std::size_t colon = text.find(':');
  const std::string_view low = trim(text.substr(0, colon));
  const std::string_view high = trim(text.substr(colon + 1));
  v1::Filter::Range range;
  if (!low.empty()) range.set_min(to_number(option + " MIN:MAX", low));
  if (!high.empty()) range.set_max(to_number(option + " MIN:MAX", high));
  if (!low.empty() && low == high) {
    range.set_min(range.min() - slack);
    range.set_max(range.max() + slack);
  }
  return range;
}

void add_all(const std::vector<std::string>& values,
             google::protobuf::RepeatedPtrField<std::string>* field) {
  for (const std::string& value : values) field->Add(to_utf8(value));
}

}  // namespace

std::pair<std::string, std::string> split_assignment(const std::string& option,
                                                     const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == 0 || equals == std::string::npos) {
    throw Error(Error::Kind::invalid_argument,
                option + ": '" + text + "' needs a name, = and a value");
  }
  return {text.substr(0, equals), text.substr(equals + 1)};
}

void FilterOptions::declare(Command& command) {
  command.option("--genre", "NAME", genres, "Only this genre; repeat for any of several");
  command.option("--artist", "NAME", artists, "Only this artist");
  command.option("--album", "NAME", albums, "Only this album");
  command.option("--key", "KEY", keys, "Only this key, as \"F# minor\"");
  command.option("--year", "MIN:MAX", year, "Only these years; either end may be left out");
  command.option("--duration", "MIN:MAX", duration, "Only these lengths, in seconds, as 180:240");
  command.option("--tempo", "MIN:MAX", tempo, "Only these tempos, in beats a minute");
  command.option("--where", "NAME=VALUE", attributes,
                 "Only tracks with this value in a metadata column");
  command.option("--exclude-id", "ID", excluded_ids, "Leave out this track and its duplicates");
  command.option("--only-id", "ID", only_ids, "Choose only among tracks named like this");
}

v1::Filter FilterOptions::message() const {
  v1::Filter filter;
  add_all(genres, filter.mutable_genres());
  add_all(artists, filter.mutable_artists());
  add_all(albums, filter.mutable_albums());
  add_all(keys, filter.mutable_keys());
  *filter.mutable_year() = to_range("--year", year);
  *filter.mutable_duration_seconds() = to_range("--duration", duration, rounding);
  if (const auto& range = filter.duration_seconds(); range.has_min() && range.has_max() &&
                                                     range.max() < 60 &&
                                                     duration.find(':') != std::string::npos) {
    log_info("--duration " + duration + " is a range of seconds, not minutes and seconds");
  }
  *filter.mutable_tempo_bpm() = to_range("--tempo", tempo, rounding);
  std::map<std::string, std::vector<std::string>> by_name;
  for (const std::string& text : attributes) {
    const auto [name, value] = split_assignment("--where", text);
    by_name[to_utf8(name)].push_back(value);
  }
  for (const auto& [name, values] : by_name) {
    v1::Filter::Attribute& attribute = *filter.add_attributes();
    attribute.set_name(name);
    add_all(values, attribute.mutable_values());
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

void SeedOptions::declare(Command& command) {
  command.require("SEED", seeds,
                  "Track ids, audio files, text:WORDS, or quoted words from an artist and title");
  command.option("--weight", "W", weights, "Once for each seed, in order: its share of the answer");
  command.option("--avoid", "SEED", avoided, "Steer away from this");
}

SeedOptions::Seeds SeedOptions::liked(Api& api) const {
  if (!weights.empty() && weights.size() != seeds.size()) {
    throw Error(Error::Kind::invalid_argument, "give --weight once for each seed, or not at all");
  }
  Seeds messages;
  for (std::size_t i = 0; i < seeds.size(); ++i) {
    v1::Seed& seed = *messages.Add() = resolve_seed(api, seeds[i]);
    if (!weights.empty()) seed.set_weight(to_number("--weight", weights[i]));
  }
  return messages;
}

SeedOptions::Seeds SeedOptions::disliked(Api& api) const {
  Seeds messages;
  for (const std::string& seed : avoided) *messages.Add() = resolve_seed(api, seed);
  return messages;
}

}  // namespace akin
