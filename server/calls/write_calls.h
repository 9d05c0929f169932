#pragma once

#include "akin/v1/catalog.pb.h"
#include "server/calls/backend.h"

namespace akin {

v1::Track add_track_call(Backend& backend, const v1::AddTrackRequest& request);
v1::Track update_track_call(Backend& backend, const v1::UpdateTrackRequest& request);

}  // namespace akin
