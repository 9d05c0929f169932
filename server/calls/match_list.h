#pragma once

#include <span>

#include "akin/v1/search.pb.h"
#include "common/search/match.h"
#include "server/calls/backend.h"

namespace akin {

/// Matches with their tracks, as an answer lists them.
google::protobuf::RepeatedPtrField<v1::Match> list_matches(const Backend& backend, View& view,
                                                           std::span<const Match> matches);

}  // namespace akin
