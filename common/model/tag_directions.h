#pragma once

#include <span>

#include "common/core/matrix.h"
#include "common/features/pooled/pooled.h"

namespace akin {

/// For each tag of a pretrained network, the direction among `vectors` in which the sample's tracks
/// have more of it. A search by words is then a search near one point, which the sound index
/// answers, and it draws on all of a track's vector and not only on the tag. Empty if no track has
/// tags.
Matrix fit_tag_directions(std::span<const Pooled> sample, const Matrix& vectors);

}  // namespace akin
