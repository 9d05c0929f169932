#pragma once

#include "akin/v1/catalog.pb.h"
#include "server/calls/backend.h"

namespace akin {

v1::Track get_track_call(Backend& backend, const v1::GetTrackRequest& request);
v1::ListTracksResponse list_tracks_call(Backend& backend, const v1::ListTracksRequest& request);
v1::Status get_status_call(Backend& backend, const v1::GetStatusRequest& request);

}  // namespace akin
