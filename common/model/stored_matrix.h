#pragma once

#include <cstddef>
#include <string_view>

#include "common/core/blocks.h"
#include "common/core/matrix.h"

// A model's matrices are stored in 16 bits.

namespace akin {

/// Rounded as it will be when it is read back.
Matrix as_stored(const Matrix& matrix);

void write_matrix(BlockWriter& writer, std::string_view name, const Matrix& matrix);

/// Throws `corrupt`.
Matrix read_matrix(const BlockReader& reader, std::string_view name, std::size_t columns);

}  // namespace akin
