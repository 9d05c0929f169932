#include "client/output/listings.h"

#include <format>
#include <map>
#include <print>
#include <ranges>

#include "client/output/phrases.h"
#include "common/core/joined.h"
#include "common/pretrained/words.h"
#include "server/api/json.h"
#include "server/messages/track_message.h"

namespace akin {
namespace {

/// As in "calm, jazz, vocal".
std::string descriptors_of(const v1::Track& track) {
  std::map<std::string, std::string> descriptors;
  for (const auto& [name, value] : track.attributes()) {
    if (name.starts_with(descriptor_prefix)) descriptors[name] = value;
  }
  return joined(descriptors | std::views::values, ", ");
}

}  // namespace

void print_json(const Message& message) { std::println("{}", to_json(message)); }

TextTable track_table() {
  return TextTable({"ID", "ARTIST", "TITLE", ">LENGTH", ">BPM", "KEY", "HEARD", "NOTE"});
}

void add_track_row(TextTable& table, const v1::Track& track) {
  table.add({track.id(), track.artist(), title_of(track), clock_time(track.duration_seconds()),
             tempo_of(track), track.key(), descriptors_of(track),
             track.damaged() ? "damaged" : ""});
}

void print_matches(const google::protobuf::RepeatedPtrField<v1::Match>& matches, int rank) {
  TextTable table(
      {">#", "SCORE", "ID", "ARTIST", "TITLE", ">BPM", "KEY", "HEARD", "VERDICT", "PASSAGE"});

  for (const v1::Match& match : matches) {
    const v1::Track& track = match.track();
    table.add({std::to_string(++rank), std::format("{:.3f}", match.score()), track.id(),
               track.artist(), title_of(track), tempo_of(track), track.key(), descriptors_of(track),
               verdict_of(match), match.passages().empty() ? "" : describe(match.passages(0))});
  }
  table.print();
}

void print_groups(const google::protobuf::RepeatedPtrField<v1::Match>& matches, int rank) {
  TextTable table({">#", "SCORE", "NAME", "BY", ">TRACKS", "NEAREST", "ID"});
  for (const v1::Match& match : matches) {
    const v1::Group& group = match.group();
    table.add({std::to_string(++rank), std::format("{:.3f}", match.score()), group.name(),
               group.artist(), std::to_string(group.tracks()), title_of(match.track()),
               match.track().id()});
  }
  table.print();
}

}  // namespace akin
