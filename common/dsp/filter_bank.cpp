#include "common/dsp/filter_bank.h"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/dsp/filter_bank.cpp"
#include <hwy/foreach_target.h>

#include "common/dsp/simd.h"

HWY_BEFORE_NAMESPACE();
namespace akin::HWY_NAMESPACE {

void apply_filters(std::span<const FilterBank::Filter> filters, const float* spectrum, float* out) {
  for (const auto& [first_bin, weights] : filters) {
    const float* bins = spectrum + first_bin;
    const float* gains = weights.data();
    *out++ = reduce(weights.size(), [&](auto d, std::size_t i) HWY_ATTR {
      return hn::Mul(hn::LoadU(d, gains + i), hn::LoadU(d, bins + i));
    });
  }
}

}  // namespace akin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace akin {

HWY_EXPORT(apply_filters);

namespace {

constexpr std::size_t widest_vector = 16;

// Slaney's scale is linear up to the knee, and logarithmic above it.
constexpr double hz_per_mel = 200.0 / 3;
constexpr double knee_hz = 1000;
constexpr double knee_mel = knee_hz / hz_per_mel;
const double log_step = std::log(6.4) / 27;

double to_mel(double hz) {
  return hz < knee_hz ? hz / hz_per_mel : knee_mel + std::log(hz / knee_hz) / log_step;
}

double to_hz(double mel) {
  return mel < knee_mel ? mel * hz_per_mel : knee_hz * std::exp((mel - knee_mel) * log_step);
}

}  // namespace

FilterBank::FilterBank(const Matrix& weights) {
  for (std::size_t filter = 0; filter < weights.rows(); ++filter) {
    const auto row = weights.row(filter);
    std::size_t first = 0;
    std::size_t end = row.size();
    while (first < end && row[first] == 0) ++first;
    while (first < end && row[end - 1] == 0) --end;
    while (end < row.size() && (end - first) % widest_vector != 0) ++end;
    filters_.push_back({first, {row.begin() + first, row.begin() + end}});
  }
}

void FilterBank::apply(std::span<const float> spectrum, std::span<float> out) const {
  HWY_DYNAMIC_DISPATCH(apply_filters)(filters_, spectrum.data(), out.data());
}

Matrix mel_weights(std::size_t bands, double top_hz, std::size_t fft_size, double sample_rate_hz) {
  const auto edge_hz = [&](std::size_t i) { return to_hz(to_mel(top_hz) * i / (bands + 1)); };
  Matrix weights(bands, fft_size / 2 + 1);
  for (std::size_t band = 0; band < bands; ++band) {
    const double low = edge_hz(band);
    const double centre = edge_hz(band + 1);
    const double high = edge_hz(band + 2);
    for (std::size_t bin = 0; bin < weights.columns(); ++bin) {
      const double hz = bin * sample_rate_hz / fft_size;
      const double triangle = std::min((hz - low) / (centre - low), (high - hz) / (high - centre));
      weights(band, bin) = std::max(triangle, 0.0) * 2 / (high - low);
    }
  }
  return weights;
}

}  // namespace akin
#endif
