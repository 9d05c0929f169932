#include "common/match/recording.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "common/dsp/correlation.h"
#include "common/dsp/fft.h"
#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/dsp/statistics.h"
#include "common/features/harmony/band_levels.h"
#include "common/match/profile.h"

namespace akin {
namespace {

/// Less than this could be two tracks of an album that share a fade, or a chance likeness.
constexpr double min_overlap_share = 0.6;
constexpr std::size_t min_overlap_slices = 11;

/// Copies stay above this even under noise. It is the levels that tell them from other mixes.
constexpr float min_chroma_correlation = 0.4F;

/// Lossy coding and noise move the masked levels by less, and taking out a lead part by more.
constexpr float max_level_error_db = 0.2F;

/// Any two steady sounds have like levels, so the error must also be under this share of how much
/// they vary, unless it is as small as rounding.
constexpr float max_error_share = 0.7F;
constexpr float rounding_error_db = 0.15F;

/// This share of the mean power of all bands is added to each, to drown hiss and coding noise.
constexpr float masking_share = 0.15F;

/// The rows of `a` from `first` on that have a partner in `b`, which is `lag` rows later.
SliceRange overlap_of(std::ptrdiff_t a_rows, std::ptrdiff_t b_rows, std::ptrdiff_t lag) {
  const std::ptrdiff_t first = std::max<std::ptrdiff_t>(-lag, 0);
  const std::ptrdiff_t count = std::max<std::ptrdiff_t>(std::min(a_rows, b_rows - lag) - first, 0);
  return {static_cast<std::size_t>(first), static_cast<std::size_t>(count)};
}

/// Takes out the mean, but for a little that lets a sound that never changes match itself.
Matrix changes_of(Matrix chroma) {
  constexpr float mean_share = 0.9F;
  const std::vector<float> mean = column_means(chroma);
  for (std::size_t slice = 0; slice < chroma.rows(); ++slice)
    add_scaled(chroma.row(slice), mean, -mean_share);
  return chroma;
}

/// By how many slices `b` is later than `a`, where they correlate best.
std::ptrdiff_t best_lag(const Matrix& a, const Matrix& b) {
  const std::size_t lags = fast_fft_size(a.rows() + b.rows());
  RealFft fft(lags * pitch_classes);
  const auto transform = [&](const Matrix& chroma) {
    std::fill(std::ranges::copy(chroma.values(), fft.signal().begin()).out, fft.signal().end(), 0);
    fft.forward();
  };
  transform(a);
  const std::vector a_spectrum(fft.spectrum().begin(), fft.spectrum().end());
  transform(b);
  multiply_conjugate(fft.spectrum(), a_spectrum);
  fft.inverse();
  std::vector<float> by_lag(lags);
  for (std::size_t lag = 0; lag < lags; ++lag) by_lag[lag] = fft.signal()[lag * pitch_classes];
  const auto lag = static_cast<std::ptrdiff_t>(index_of_largest(by_lag));
  return std::cmp_less(lag, b.rows()) ? lag : lag - static_cast<std::ptrdiff_t>(lags);
}

float root_mean_square(const Matrix& values) {
  return std::sqrt(dot(values.values(), values.values()) / values.values().size());
}

float chroma_correlation(const Matrix& a, const Matrix& b, SliceRange range, std::ptrdiff_t lag) {
  const Matrix x = changes_of(rows_in(a, range));
  const Matrix y = changes_of(rows_in(b, {range.first + lag, range.count}));
  const float sizes = root_mean_square(x) * root_mean_square(y) * x.values().size();
  return sizes > 0 ? dot(x.values(), y.values()) / sizes : 0;
}

/// The masked levels, in dB about each band's mean, of `count` rows from `position` on. Rows are
/// interpolated under a bell, which blurs alike wherever between two rows a position falls.
Matrix levels_from(const Matrix& power, double position, std::size_t count) {
  const std::ptrdiff_t nearest = std::lround(position);
  const float past = position - nearest;
  const float early = (0.5F - past) * (0.5F - past) / 2;
  const float middle = 0.75F - past * past;
  const float late = (0.5F + past) * (0.5F + past) / 2;
  // Each row is added to the next as well, or sharp attacks would differ with where a copy was cut.
  const std::array weights = {early, early + middle, middle + late, late};
  Matrix levels(count, level_bands);
  for (std::size_t row = 0; row < count; ++row) {
    for (std::size_t tap = 0; tap < weights.size(); ++tap) {
      const auto from =
          power.row(std::clamp<std::ptrdiff_t>(nearest + row + tap - 1, 0, power.rows() - 1));
      for (std::size_t band = 0; band < level_bands; ++band)
        levels(row, band) += weights[tap] * from[band];
    }
  }
  const float mask = masking_share * sum(levels.values()) / count;
  for (float& value : levels.values()) value += mask;
  to_decibels(levels.values(), std::numeric_limits<float>::min(), levels.values());
  return centred(std::move(levels));
}

/// The lag within a slice of `lag`, to a tenth of one, at which the levels agree, if there is one.
std::optional<double> lag_of_equal_levels(const Harmony& a, const Harmony& b, SliceRange range,
                                          std::ptrdiff_t lag) {
  // The first and last rows are left out: a cut, or a fade over it, is no difference.
  const std::size_t rows = range.count / slices_per_level;
  const std::size_t margin = std::min<std::size_t>(rows / 4, 2);
  const std::size_t count = std::max<std::size_t>(rows - 2 * margin, 1);
  const double first = static_cast<double>(range.first) / slices_per_level + margin;
  const Matrix a_levels = levels_from(band_powers(a.levels), first, count);
  const Matrix b_power = band_powers(b.levels);

  float least_error = std::clamp(max_error_share * root_mean_square(a_levels), rounding_error_db,
                                 max_level_error_db);
  std::optional<double> best;
  for (int tenths = -8; tenths <= 8; ++tenths) {
    const double exact_lag = lag + tenths / 10.0;
    Matrix errors = levels_from(b_power, first + exact_lag / slices_per_level, count);
    add_scaled(errors.values(), a_levels.values(), -1);
    if (const float error = root_mean_square(errors); error < least_error) {
      least_error = error;
      best = exact_lag;
    }
  }
  return best;
}

}  // namespace

std::optional<Overlap> same_recording(const Harmony& a, const Harmony& b) {
  const Matrix a_chroma = mixed_chroma(a);
  const Matrix b_chroma = mixed_chroma(b);
  const std::ptrdiff_t lag = best_lag(changes_of(a_chroma), changes_of(b_chroma));
  const SliceRange range = overlap_of(a_chroma.rows(), b_chroma.rows(), lag);
  const auto [shorter, longer] = std::minmax({a_chroma.rows(), b_chroma.rows()});
  if (range.count <
          std::max<double>(min_overlap_share * shorter, std::min(min_overlap_slices, longer - 1)) ||
      chroma_correlation(a_chroma, b_chroma, range, lag) < min_chroma_correlation) {
    return {};
  }
  const std::optional<double> exact_lag = lag_of_equal_levels(a, b, range, lag);
  if (!exact_lag) return {};

  const double a_seconds = a_chroma.rows() * slice_seconds;
  const double b_seconds = b_chroma.rows() * slice_seconds;
  const double a_skipped = std::max(-*exact_lag, 0.0) * slice_seconds;
  const double b_skipped = std::max(*exact_lag, 0.0) * slice_seconds;
  const double length = std::min(a_seconds - a_skipped, b_seconds - b_skipped);
  return Overlap{.length_seconds = length,
                 .a_only_seconds = a_seconds - length,
                 .b_only_seconds = b_seconds - length};
}

}  // namespace akin
