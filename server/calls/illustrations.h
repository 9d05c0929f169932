#pragma once

#include "akin/v1/compare.pb.h"
#include "common/match/version.h"
#include "server/calls/compare_side.h"

namespace akin {

/// The pictures and clips of a comparison, once both sides have been listened to. `melody` is their
/// closest passage of melody.
v1::Illustrations illustrate(const CompareSide& a, const CompareSide& b, const VersionMatch& match,
                             const std::optional<Passage>& melody);

}  // namespace akin
