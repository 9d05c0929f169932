#pragma once

#include <cstdint>

#include "common/core/matrix.h"

namespace akin {

/// `values` as a picture: 0 at `low` or under, and 255 at `high` or over. Unless `high` is above
/// `low`, all is 0.
Table<std::uint8_t> to_levels(const Matrix& values, float low, float high);

}  // namespace akin
