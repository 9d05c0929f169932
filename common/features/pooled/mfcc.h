#pragma once

#include <cstddef>

#include "common/core/matrix.h"

namespace akin {

/// The first `count` mel-frequency cepstral coefficients of each row of `bands_db`, a spectrum in
/// `mel_bands` bands: its orthonormal DCT-II. The first follows loudness, and the rest do not.
Matrix mfcc(const Matrix& bands_db, std::size_t count);

}  // namespace akin
