#pragma once

#include "common/core/matrix.h"

// Linear maps fitted on a sample. Each is a matrix with a row for each output, so that
// `row_products(tracks, map)` applies it.

namespace akin {

/// A square map that shrinks each direction as far as songs vary along it from one half to the
/// other, since that cannot be what makes a song itself. It stretches none. This is the
/// within-class covariance normalisation of speaker recognition, with each song a class.
/// Each row of `other_changes` is one more way in which a song may differ from itself, at its usual
/// size.
Matrix within_song_discount(const Matrix& half_differences, const Matrix& other_changes = {});

/// The map that best turns each row of `inputs` into that of `outputs`, by least squares. `ridge`
/// is added to each input's variance, as a share of their mean.
Matrix ridge_regression(const Matrix& inputs, const Matrix& outputs, float ridge);

/// The fewest principal components of `rows`, which are centred, that hold 95% of their variance:
/// at least one, the largest first.
Matrix leading_components(const Matrix& rows);

/// The principal components of `rows`, the largest first, completed to a rotation.
Matrix all_components(const Matrix& rows);

}  // namespace akin
