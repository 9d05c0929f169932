#include "common/features/timbre_blocks.h"

#include <array>
#include <cmath>
#include <numbers>

#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/dsp/statistics.h"
#include "common/features/mfcc.h"

namespace akin {
namespace {

/// Frames two apart overlap by only half, so their difference shows attacks.
constexpr std::size_t change_lag_frames = 2;
constexpr std::size_t change_cepstrum_size = 16;

/// Keeps the logarithm of a steady or band-limited sound's covariance finite. In dB².
constexpr float variance_floor = 1;
constexpr float change_floor_db = 0.1F;

constexpr std::size_t level_bands = 16;
constexpr std::array level_shares = {0.1F, 0.5F, 0.9F};
constexpr std::array change_shares = {0.02F, 0.15F, 0.85F, 0.98F};

BlockValues flattened(const Matrix& table) {
  return {table.values().begin(), table.values().end()};
}

BlockValues log_covariance(const Matrix& frames) {
  Matrix covariance = column_products(centred(frames));
  scale(covariance.values(), 1.0F / frames.rows());
  const Matrix logarithm = log_symmetric(covariance, variance_floor);
  BlockValues values;
  for (std::size_t row = 0; row < logarithm.rows(); ++row) {
    values.push_back(logarithm(row, row));
    for (const float value : logarithm.row(row).subspan(row + 1)) {
      values.push_back(std::numbers::sqrt2_v<float> * value);
    }
  }
  return values;
}

}  // namespace

BlockValues mfcc_means(const Segment& segment) {
  BlockValues means = column_means(segment.cepstra);
  // The first few vary far more than the rest, and follow the mastering as much as the music.
  for (std::size_t order = 0; order < 4; ++order) means[order] *= (order + 1) / 5.0F;
  return means;
}

BlockValues mfcc_covariance(const Segment& segment) { return log_covariance(segment.cepstra); }

BlockValues mfcc_change_covariance(const Segment& segment) {
  return log_covariance(
      mfcc(differences(segment.bands_db, change_lag_frames), change_cepstrum_size));
}

BlockValues band_levels(const Segment& segment) {
  return flattened(row_quantiles(band_series(segment.bands_db, level_bands), level_shares));
}

BlockValues band_changes(const Segment& segment) {
  const Matrix changes = differences(segment.bands_db, change_lag_frames);
  BlockValues values = flattened(row_quantiles(band_series(changes, level_bands), change_shares));
  for (float& value : values) value = std::log(std::abs(value) + change_floor_db);
  return values;
}

BlockValues contrast_levels(const Segment& segment) {
  return flattened(row_quantiles(transposed(segment.contrast), level_shares));
}

}  // namespace akin
