#pragma once

#include "common/core/matrix.h"

// Making some directions count for more. An *emphasis* is a matrix H with a row for each direction,
// by which the inner product of two vectors u and v becomes (u·v + Hu·Hv) / 2. It is one
// projection, applied to both songs of a pair: a Siamese model, as in Jagadish, "Music composition
// similarity detection", with one linear layer.

namespace akin {

/// A map with that effect, for `row_products`. It has a row more than a square for each direction.
Matrix emphasis_map(const Matrix& emphasis);

/// A square map with the same effect as `map`, whose outputs vary less and less over `vectors`.
Matrix ordered_square_map(const Matrix& map, const Matrix& vectors);

/// The emphasis that gives the rows of `to` most nearly what `emphasis` gives those of `from`,
/// which are the same tracks in another model.
Matrix translated_emphasis(const Matrix& emphasis, const Matrix& from, const Matrix& to);

}  // namespace akin
