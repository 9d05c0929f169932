#include "server/service/previews_call.h"

#include <format>

#include "common/catalog/fingerprints.h"
#include "common/match/outline.h"
#include "server/service/arguments.h"
#include "server/service/match_messages.h"
#include "server/service/messages.h"
#include "server/service/tickets.h"
#include "server/service/track_audio.h"

namespace akin {
namespace {

constexpr int max_previews = 100;

v1::Preview preview_of(const Track& track, const Outline& outline, Access access) {
  v1::Preview preview;
  preview.set_id(track.id);
  try {
    require_token(access, "audio");
    check_has_audio(track);
    preview.set_ticket(issue_ticket(track.id));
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
      *response.add_previews() = preview_of(
          read_track(catalog, row), outline_of(read_harmony(catalog, row)), backend.caller.access);
    }
    return response;
  });
}

}  // namespace akin
