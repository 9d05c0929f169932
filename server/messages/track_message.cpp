#include "server/messages/track_message.h"

#include <cmath>
#include <cstdlib>

#include "common/catalog/credits.h"
#include "common/core/text.h"

namespace akin {

v1::Track to_message(const Track& track) {
  v1::Track message;
  message.set_id(track.id);
  message.set_path(to_utf8(track.path.native()));
  if (message.path() != track.path.native()) message.set_raw_path(track.path.native());
  for (const auto& [name, value] : track.metadata) {
    if (name == "title") {
      message.set_title(value);
    } else if (name == "artist") {
      message.set_artist(value);
    } else if (name == "album") {
      message.set_album(value);
    } else if (name == "genre") {
      message.set_genre(value);
    } else if (name == "year") {
      message.set_year(std::atoi(year_of(value).c_str()));
    } else if (name != "lyrics") {  // Too long to send with every match.
      (*message.mutable_attributes())[name] = value;
    }
  }
  for (std::string& artist : artists_of(track)) message.add_artists(std::move(artist));
  message.set_codec(track.codec);
  message.set_bit_rate(track.bit_rate);
  message.set_damaged(track.damaged);
  message.set_duration_seconds(rounded(track.duration_seconds));
  message.set_start_seconds(rounded(track.start_seconds));
  message.set_cue_number(track.cue_number);
  message.set_tempo_bpm(std::round(track.tempo_bpm / shown_tempo_step) * shown_tempo_step);
  message.set_key(track.key);
  return message;
}

std::string title_of(const v1::Track& track) {
  if (!track.title().empty()) return track.title();
  return std::filesystem::path(track.path()).filename();
}

double rounded(double value) { return std::round(value * 1000) / 1000; }

}  // namespace akin
