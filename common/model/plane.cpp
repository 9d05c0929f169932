#include "common/model/plane.h"

#include <algorithm>
#include <cmath>

#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/dsp/statistics.h"
#include "common/model/projection.h"

namespace akin {

Plane::Plane(const Matrix& vectors) : mean_(column_means(vectors)) {
  const float variance = sum(column_variances(vectors));
  if (variance == 0) return;
  const Matrix rows = centred(vectors);
  const Matrix components = leading_components(rows);
  explained_variance_ = column_variances(row_products(rows, components));
  scale(explained_variance_, 1 / variance);

  axes_ = row_range(components, 0, std::min<std::size_t>(components.rows(), 2));
  // A component's sign is arbitrary. Fixing it keeps the map from flipping as tracks are added.
  for (std::size_t axis = 0; axis < axes_.rows(); ++axis) {
    const float largest = std::ranges::max(axes_.row(axis), {}, [](float v) { return v * v; });
    scale(axes_.row(axis), std::copysign(1.0F, largest));
  }
}

std::array<float, 2> Plane::place(std::span<const float> vector) const {
  std::array<float, 2> place{};
  for (std::size_t axis = 0; axis < axes_.rows(); ++axis) {
    place[axis] = dot(vector, axes_.row(axis)) - dot(mean_, axes_.row(axis));
  }
  return place;
}

}  // namespace akin
