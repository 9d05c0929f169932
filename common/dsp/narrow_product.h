#pragma once

#include <array>
#include <cstddef>
#include <span>

namespace akin {

/// A row of a matrix so small that a BLAS would take longer to start than to multiply it.
using NarrowRow = std::array<float, 16>;

/// Each row of `out` becomes a weighted sum of `rows`. Its weights, one for each of `rows`, start
/// `stride` after those of the row before.
void narrow_product(const float* weights, std::size_t stride, std::span<const NarrowRow> rows,
                    std::span<NarrowRow> out);

}  // namespace akin
