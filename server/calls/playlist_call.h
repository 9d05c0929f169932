#pragma once

#include "akin/v1/search.pb.h"
#include "server/calls/backend.h"

namespace akin {

v1::MakePlaylistResponse make_playlist_call(Backend& backend,
                                            const v1::MakePlaylistRequest& request);

}  // namespace akin
