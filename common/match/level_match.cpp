#include "common/match/level_match.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/dsp/statistics.h"
#include "common/features/harmony/band_levels.h"

namespace akin {
namespace {

/// Lossy coding and noise move the masked levels by less, and taking out a lead part by more.
constexpr float max_level_error_db = 0.2F;

/// Any two steady sounds have like levels, so the error must also be under this share of how much
/// they vary, unless it is as small as rounding.
constexpr float max_error_share = 0.7F;
constexpr float rounding_error_db = 0.15F;

/// This share of the mean power of all bands is added to each, to drown hiss and coding noise.
constexpr float masking_share = 0.15F;

/// Random noise leaves this much more error, once its mean is allowed for.
constexpr float noise_allowance = 1.5F;

/// No codec changes the balance of these bands so much.
constexpr float max_tilt_db = 1.5F;

/// Nor does a noise that leaves the music recognisable change it by this much.
constexpr float max_tilt_under_noise_db = 6;

// An outlier is further out than this, and than this many times the error of the whole.
constexpr float outlier_db = 0.4F;
constexpr float outlier_ratio = 4;

float root_mean_square(const Matrix& values) {
  return std::sqrt(dot(values.values(), values.values()) / values.values().size());
}

/// `count` rows from `position` on. They are interpolated under a bell, which blurs alike wherever
/// between two rows a position falls.
Matrix power_from(const Matrix& power, double position, std::size_t count) {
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
  return levels;
}

Matrix masked_decibels(Matrix power) {
  const float mask = masking_share * sum(power.values()) / power.rows();
  for (float& value : power.values()) value += mask;
  to_decibels(power.values(), std::numeric_limits<float>::min(), power.values());
  return power;
}

Matrix difference(Matrix a, const Matrix& b) {
  add_scaled(a.values(), b.values(), -1);
  return a;
}

/// `from`, with the gain and the added power in each band that bring it nearest to `to`.
Matrix fitted_to(const Matrix& to, Matrix from) {
  const float mask = masking_share * sum(to.values()) / to.rows();
  for (std::size_t band = 0; band < level_bands; ++band) {
    // Least squares, with weights that make the errors relative.
    const auto total = [&](auto term) {
      double sum = 0;
      for (std::size_t row = 0; row < to.rows(); ++row)
        sum += term(from(row, band), to(row, band)) / std::pow(to(row, band) + mask, 2);
      return sum;
    };
    const double weight = total([](double, double) { return 1; });
    const double mean_from = total([](double x, double) { return x; }) / weight;
    const double mean_to = total([](double, double y) { return y; }) / weight;
    const double variance =
        total([&](double x, double) { return (x - mean_from) * (x - mean_from); });
    const double covariance =
        total([&](double x, double y) { return (x - mean_from) * (y - mean_to); });
    const double gain = variance > 0 ? std::max(covariance / variance, 0.0) : 0;
    for (std::size_t row = 0; row < to.rows(); ++row)
      from(row, band) = std::max(mean_to + gain * (from(row, band) - mean_from), 0.0);
  }
  return from;
}

float tolerated_error(const Matrix& levels) {
  return std::clamp(max_error_share * root_mean_square(centred(levels)), rounding_error_db,
                    max_level_error_db);
}

bool agrees_under_noise(const Matrix& noisy, const Matrix& clean) {
  const Matrix levels = masked_decibels(noisy);
  const float error =
      root_mean_square(difference(masked_decibels(fitted_to(noisy, clean)), levels));
  return error < std::min(noise_allowance * max_level_error_db,
                          max_error_share * root_mean_square(centred(levels)));
}

float tilt_between(const Matrix& a, const Matrix& b) {
  std::vector<float> gains = column_means(a);
  std::ranges::transform(gains, column_means(b), gains.begin(), std::divides());
  const auto [least, most] = std::ranges::minmax(gains);
  return 10 * std::log10(most / least);
}

}  // namespace

LevelMatch match_levels(const Harmony& a, const Harmony& b, SliceRange range, double lag,
                        int reach_tenths) {
  if (range.count == 0) return {lag};
  // The first and last rows are left out: a cut, or a fade over it, is no difference.
  const std::size_t rows = range.count / slices_per_level;
  const std::size_t margin = std::min<std::size_t>(rows / 4, 2);
  const std::size_t count = std::max<std::size_t>(rows - 2 * margin, 1);
  const double first = static_cast<double>(range.first) / slices_per_level + margin;
  const Matrix a_power = power_from(band_powers(a.levels), first, count);
  const Matrix a_levels = masked_decibels(a_power);
  const Matrix all_of_b = band_powers(b.levels);
  const auto b_power_at = [&](double exact_lag) {
    return power_from(all_of_b, first + exact_lag / slices_per_level, count);
  };
  const auto errors_at = [&](double exact_lag) {
    return centred(difference(masked_decibels(b_power_at(exact_lag)), a_levels));
  };

  LevelMatch match{lag};
  float error = std::numeric_limits<float>::max();
  for (int tenths = -reach_tenths; tenths <= reach_tenths; ++tenths) {
    if (const float found = root_mean_square(errors_at(lag + tenths / 10.0)); found < error) {
      error = found;
      match.lag = lag + tenths / 10.0;
    }
  }
  const Matrix b_power = b_power_at(match.lag);
  match.agrees = error < tolerated_error(a_levels);
  const float tilt_db = tilt_between(a_power, b_power);
  match.agrees_under_noise =
      tilt_db < max_tilt_under_noise_db &&
      (agrees_under_noise(a_power, b_power) || agrees_under_noise(b_power, a_power));
  match.is_equalised = tilt_db > max_tilt_db;
  const Matrix errors = errors_at(match.lag);
  for (std::size_t row = 0; row < count; ++row) {
    const auto [least, most] = std::ranges::minmax(errors.row(row));
    if (const float size = std::max(-least, most);
        size > std::max(outlier_db, outlier_ratio * error)) {
      match.outliers.push_back({(first + row + 1) * slices_per_level * slice_seconds, size});
    }
  }
  return match;
}

}  // namespace akin
