#include "client/output/listings.h"

#include <format>
#include <print>

#include "client/output/phrases.h"
#include "server/api/json.h"
#include "server/messages/track_message.h"

namespace akin {

void print_json(const Message& message) { std::println("{}", to_json(message)); }

TextTable track_table() {
  return TextTable({"ID", "ARTIST", "TITLE", ">LENGTH", ">BPM", "KEY", "NOTE"});
}

void add_track_row(TextTable& table, const v1::Track& track) {
  table.add({track.id(), track.artist(), title_of(track), clock_time(track.duration_seconds()),
             tempo_of(track), track.key(), track.damaged() ? "damaged" : ""});
}

void print_matches(const google::protobuf::RepeatedPtrField<v1::Match>& matches) {
  TextTable table({">#", "SCORE", "ID", "ARTIST", "TITLE", ">BPM", "KEY", "VERSION", "PASSAGE"});
  int rank = 0;
  for (const v1::Match& match : matches) {
    const v1::Track& track = match.track();
    table.add({std::to_string(++rank), std::format("{:.3f}", match.score()), track.id(),
               track.artist(), title_of(track), tempo_of(track), track.key(),
               match.is_version() ? "yes" : "",
               match.passages().empty() ? "" : describe(match.passages(0))});
  }
  table.print();
}

}  // namespace akin
