#pragma once

#include <array>
#include <span>
#include <vector>

#include "common/core/matrix.h"

namespace akin {

/// The first two principal components of some tracks' vectors, on which Saldaña-Ulloa draws a
/// collection. They are fitted apart from the model, whose own components may have been learned.
class Plane {
 public:
  /// `vectors` has a row for each track, of which there may be none.
  explicit Plane(const Matrix& vectors);

  /// 0 along a component that the vectors do not need.
  std::array<float, 2> place(std::span<const float> vector) const;

  /// The share of the variance along each of the `leading_components`. Empty if there is none.
  const std::vector<float>& explained_variance() const { return explained_variance_; }

 private:
  std::vector<float> mean_;
  Matrix axes_;
  std::vector<float> explained_variance_;
};

}  // namespace akin
