#pragma once

#include "akin/v1/catalog.pb.h"
#include "server/calls/backend.h"

namespace akin {

v1::RemoveTracksResponse remove_tracks_call(Backend& backend,
                                            const v1::RemoveTracksRequest& request);

}  // namespace akin
