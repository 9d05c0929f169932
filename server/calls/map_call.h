#pragma once

#include "akin/v1/map.pb.h"
#include "server/calls/backend.h"

namespace akin {

v1::GetMapResponse get_map_call(Backend& backend, const v1::GetMapRequest& request);

}  // namespace akin
