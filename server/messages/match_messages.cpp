#include "server/messages/match_messages.h"

#include <array>
#include <utility>
#include "server/messages/track_message.h"

namespace akin {

v1::Stretch to_stretch(const Excerpt& excerpt) {
  v1::Stretch stretch;
  stretch.set_start_seconds(rounded(excerpt.start_seconds));
  stretch.set_length_seconds(rounded(excerpt.length_seconds));
  return stretch;
}

v1::Passage to_message(const Passage& passage) {
  v1::Passage message;
  message.set_seed_start_seconds(rounded(passage.seed_start_seconds));
  message.set_start_seconds(rounded(passage.start_seconds));
  message.set_length_seconds(rounded(passage.length_seconds));
  message.set_semitones(passage.semitones);
  message.set_tempo_ratio(rounded(passage.tempo_ratio));
  return message;
}

v1::Match to_message(const Match& match, const Track& track) {
  v1::Match message;
  *message.mutable_track() = to_message(track);
  message.set_score(match.score);
  if (match.finding) set_finding(message, *match.finding);
  for (const Passage& passage : match.passages) *message.add_passages() = to_message(passage);
  message.set_seed_index(match.seed);
  if (match.group) {
    message.mutable_group()->set_name(match.group->name);
    message.mutable_group()->set_artist(match.group->artist);
    message.mutable_group()->set_tracks(match.group->tracks);
  }
  return message;
}

v1::Verdict to_enum(Verdict verdict) {
  constexpr std::array values = {v1::NOTHING_FOUND, v1::POSSIBLY_RELATED, v1::SHARED_PASSAGE,
                                 v1::SAME_MUSIC};
  return values.at(std::to_underlying(verdict));
}

}  // namespace akin
