#include "common/dsp/decimator.h"

#include <array>
#include <cmath>
#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/dsp/decimator.cpp"
#include <hwy/foreach_target.h>

#include "common/dsp/simd.h"

HWY_BEFORE_NAMESPACE();
namespace akin::HWY_NAMESPACE {

/// A half-band filter's even taps are zero but for the centre, and its odd taps are symmetric.
/// `input` has `taps.size()` sample pairs of context on either side of those that `output` covers.
void filter_half_band(const float* input, std::span<const float> taps, std::span<float> odd,
                      std::span<float> output) {
  const std::size_t reach = taps.size();
  const auto load_pairs = [&](auto d, std::size_t pair) HWY_ATTR {
    std::array lanes{hn::Zero(d), hn::Zero(d)};
    hn::LoadInterleaved2(d, input + 2 * pair, lanes[0], lanes[1]);
    return lanes;
  };
  for_each_vector(odd.size(), [&](auto d, std::size_t i)
                                  HWY_ATTR { hn::StoreU(load_pairs(d, i)[1], d, &odd[i]); });
  for_each_vector(output.size(), [&](auto d, std::size_t i) HWY_ATTR {
    const float* centre = &odd[i + reach];
    auto before = hn::Mul(load_pairs(d, i + reach)[0], hn::Set(d, 0.5F));
    auto after = hn::Zero(d);
    for (std::size_t k = 0; k < reach; ++k) {
      const auto tap = hn::Set(d, taps[k]);
      before = hn::MulAdd(hn::LoadU(d, centre - k - 1), tap, before);
      after = hn::MulAdd(hn::LoadU(d, centre + k), tap, after);
    }
    hn::StoreU(hn::Add(before, after), d, &output[i]);
  });
}

}  // namespace akin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace akin {

HWY_EXPORT(filter_half_band);

namespace {

constexpr std::size_t reach = 20;     // Taps on each side: what 60 dB over this transition needs.
constexpr double kaiser_beta = 5.65;  // Kaiser's value for 60 dB.
constexpr std::size_t output_step = 16;  // Whole vectors, on any CPU, until the stream ends.

std::array<float, reach> design_taps() {
  std::array<float, reach> taps{};
  for (std::size_t k = 0; k < reach; ++k) {
    const double offset = 2.0 * k + 1;
    const double position = offset / (2 * reach);
    const double window = std::cyl_bessel_i(0.0, kaiser_beta * std::sqrt(1 - position * position)) /
                          std::cyl_bessel_i(0.0, kaiser_beta);
    taps[k] = window * (k % 2 == 0 ? 1 : -1) / (std::numbers::pi * offset);
  }
  return taps;
}

}  // namespace

Decimator::Decimator() : pending_(2 * reach) {}

std::span<const float> Decimator::push(std::span<const float> samples) {
  static const std::array<float, reach> taps = design_taps();
  pending_.append_range(samples);
  const std::size_t pairs = pending_.size() / 2;
  if (pairs < 2 * reach + output_step) return {};
  output_.resize((pairs - 2 * reach) / output_step * output_step);
  odd_.resize(output_.size() + 2 * reach);
  HWY_DYNAMIC_DISPATCH(filter_half_band)(pending_.data(), taps, odd_, output_);
  pending_.erase(pending_.begin(), pending_.begin() + 2 * output_.size());
  return output_;
}

std::span<const float> Decimator::finish() {
  const std::size_t owed = (pending_.size() - 2 * reach + 1) / 2;
  return push(std::array<float, 2 * (reach + output_step)>{}).first(owed);
}

}  // namespace akin
#endif
