#pragma once

#include <vector>

#include "common/core/matrix.h"

namespace akin {

/// Draws each of `vectors` towards its nearest `references`, which averages out what is accidental
/// in one recording, and returns its offset: above 0 where references crowd, so that a track there
/// is not everyone's neighbour. All rows have unit length, before and after. A reference that is
/// the track itself, or a copy, is passed over. Without references, nothing moves or is offset.
std::vector<float> reduce_hubness(const Matrix& references, Matrix& vectors);

}  // namespace akin
