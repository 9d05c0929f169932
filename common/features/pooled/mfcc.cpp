#include "common/features/pooled/mfcc.h"

#include <cmath>
#include <numbers>

#include "common/dsp/linear_algebra.h"
#include "common/features/frames/frames.h"

namespace akin {
namespace {

Matrix cosine_basis() {
  Matrix basis(mel_bands, mel_bands);
  for (std::size_t order = 0; order < mel_bands; ++order) {
    const double gain = std::sqrt((order == 0 ? 1.0 : 2.0) / mel_bands);
    for (std::size_t band = 0; band < mel_bands; ++band) {
      basis(order, band) = gain * std::cos(std::numbers::pi * order * (band + 0.5) / mel_bands);
    }
  }
  return basis;
}

}  // namespace

Matrix mfcc(const Matrix& bands_db, std::size_t count) {
  static const Matrix basis = cosine_basis();
  return row_products(bands_db, row_range(basis, 0, count));
}

}  // namespace akin
