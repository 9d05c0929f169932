#include "common/features/pooled/timbre_blocks.h"

#include <array>

#include "common/dsp/linear_algebra.h"
#include "common/dsp/statistics.h"
#include "common/features/frames/frames.h"
#include "common/features/pooled/mfcc.h"

namespace akin {
namespace {

/// Enough to resolve formants. A covariance grows with the square of this.
constexpr std::size_t mfcc_count = 22;

/// The first few MFCCs vary far more than the rest, and follow the mastering as much as the music.
constexpr std::array first_mfcc_gains = {0.2F, 0.4F, 0.6F, 0.8F};

// These keep the logarithm of a steady or band-limited sound's covariance finite. In dB².
constexpr float mfcc_ridge = 1;
constexpr float texture_ridge = 0.2F;

/// 0.28 s: about one note.
constexpr std::size_t change_lag_steps = 3;

}  // namespace

BlockValues mfcc_means(const Segment& segment) {
  const Matrix means = mfcc(Matrix(column_means(segment.bands_db), mel_bands), mfcc_count);
  BlockValues values(means.values().begin(), means.values().end());
  for (std::size_t i = 0; i < first_mfcc_gains.size(); ++i) values[i] *= first_mfcc_gains[i];
  return values;
}

BlockValues mfcc_covariance(const Segment& segment) {
  return log_covariance(mfcc(segment.bands_db, mfcc_count), mfcc_ridge);
}

BlockValues texture_levels(const Segment& segment) {
  return column_quantiles(side_by_side({segment.contrast, segment.steadiness, segment.density}),
                          std::array{0.1F, 0.5F, 0.9F});
}

BlockValues texture_covariance(const Segment& segment) {
  return log_covariance(side_by_side({segment.strength, segment.contrast, segment.steadiness}),
                        texture_ridge);
}

BlockValues texture_change(const Segment& segment) {
  const Matrix traits =
      side_by_side({segment.strength, segment.contrast, segment.level, segment.density});
  return log_covariance(row_differences(traits, change_lag_steps), texture_ridge);
}

}  // namespace akin
