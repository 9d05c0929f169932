#include "server/calls/previews_call.h"

#include <format>

#include "common/catalog/fingerprints.h"
#include "common/match/outline.h"
#include "server/calls/track_audio.h"
#include "server/messages/arguments.h"
#include "server/messages/match_messages.h"
#include "server/messages/track_message.h"

namespace akin {
namespace {

constexpr int max_previews = 100;

v1::Preview preview_of(const Track& track, const Outline& outline, const Caller& caller) {
  v1::Preview preview;
  preview.set_id(track.id);
  try {
    check_access(caller.access, Access::read, "audio");
    check_has_audio(track);
    if (caller.issue_ticket) preview.set_ticket(caller.issue_ticket(track.id));
  } catch (const Error& refusal) {
    preview.set_unavailable(refusal.what());
  }
  *preview.mutable_highlight() = to_stretch(outline.highlight);
  *preview.mutable_analysed() = to_stretch(outline.analysed);
  for (const float step : outline.loudness) preview.add_loudness(rounded(step));
  for (const float share : outline.pitch_classes) preview.add_pitch_classes(rounded(share));
  return preview;
}

}  // namespace

v1::GetPreviewsResponse get_previews_call(Backend& backend, const v1::GetPreviewsRequest& request) {
  check_count("ids", request.ids_size(), max_previews);
  return backend.searcher.read_catalog([&](Catalog& catalog) {
    v1::GetPreviewsResponse response;
    for (int i = 0; i < request.ids_size(); ++i) {
      backend.caller.throw_if_given_up();
      const Row row = require_track(catalog, std::format("ids[{}]", i), request.ids(i));
      const Outline outline = read_harmony(catalog, row).transform(outline_of).value_or(Outline());
      *response.add_previews() = preview_of(read_track(catalog, row), outline, backend.caller);
    }
    return response;
  });
}

}  // namespace akin
