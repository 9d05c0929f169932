#pragma once

#include "akin/v1/search.pb.h"
#include "server/calls/backend.h"

namespace akin {

v1::FindVersionsResponse find_versions_call(Backend& backend,
                                            const v1::FindVersionsRequest& request);

}  // namespace akin
