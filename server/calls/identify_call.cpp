#include "server/calls/identify_call.h"

#include "common/catalog/fingerprints.h"
#include "common/search/identify.h"
#include "server/messages/arguments.h"
#include "server/messages/filters.h"
#include "server/messages/track_message.h"

namespace akin {
namespace {

v1::Play play_message(const Play& play, const Track& track) {
  v1::Play message;
  *message.mutable_track() = to_message(track);
  message.set_start_seconds(rounded(play.start_seconds));
  message.set_length_seconds(rounded(play.length_seconds));
  message.set_track_start_seconds(rounded(play.track_start_seconds));
  message.set_semitones(rounded(play.semitones));
  message.set_tempo_ratio(rounded(play.tempo_ratio));
  message.set_score(play.score);
  return message;
}

v1::IdentifyResponse answer(Searcher& searcher, WorkerPool& workers, const Caller& caller,
                            decltype(Job::audio) audio, const v1::Filter& filter) {
  const auto go_on = [&] { caller.throw_if_given_up(); };
  const Survey survey = decode_survey(
      workers.run({.audio = std::move(audio), .product = Product::survey, .on_progress = go_on}));
  return searcher.read([&](View& view) {
    v1::IdentifyResponse response;
    response.set_duration_seconds(rounded(survey.length_seconds));
    response.set_tracks_lacking_peaks(count_lacking(view.catalog, peaks_output));
    for (const Play& play : identify(view, survey, to_filter(view, filter), go_on)) {
      *response.add_plays() = play_message(play, read_track(view.catalog, play.row));
      if (caller.make_room) caller.make_room(response.plays().rbegin()->ByteSizeLong());
    }
    return response;
  });
}

}  // namespace

v1::IdentifyResponse identify_call(Backend& backend, const v1::IdentifyRequest& request) {
  require(!request.audio().empty(), "audio", "give a file");
  check_upload_size("audio", request.audio().size());
  return answer(backend.searcher, backend.workers, backend.caller,
                std::as_bytes(std::span(request.audio())), request.filter());
}

v1::IdentifyResponse identify_file(Searcher& searcher, WorkerPool& workers,
                                   const std::filesystem::path& file,
                                   const v1::IdentifyRequest& request) {
  return answer(searcher, workers, {}, file, request.filter());
}

}  // namespace akin
