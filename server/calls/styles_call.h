#pragma once

#include <vector>

#include "akin/v1/styles.pb.h"
#include "common/learn/styles.h"
#include "server/calls/backend.h"

namespace akin {

v1::GetStylesResponse get_styles_call(Backend& backend, const v1::GetStylesRequest& request);

/// The same answer for lyrics that are in no catalogue.
v1::GetStylesResponse styles_without_catalog(std::vector<StyledSong> songs,
                                             const std::string& column);

}  // namespace akin
