#pragma once

#include "akin/v1/preview.pb.h"
#include "server/calls/backend.h"

namespace akin {

v1::GetPreviewsResponse get_previews_call(Backend& backend, const v1::GetPreviewsRequest& request);

}  // namespace akin
