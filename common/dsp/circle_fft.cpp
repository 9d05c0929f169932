#include "common/dsp/circle_fft.h"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/dsp/circle_fft.cpp"
#include <hwy/foreach_target.h>

#include "common/dsp/simd.h"

HWY_BEFORE_NAMESPACE();
namespace akin::HWY_NAMESPACE {

constexpr std::size_t rows = CircleFft::rows;
constexpr std::size_t harmonics = rows / 2;

/// Of a whole number of twelfths of a turn.
constexpr float cosine(std::size_t twelfths) {
  constexpr float near = 0.8660254F;
  constexpr std::array<float, rows> values = {1,  near,  0.5F,  0, -0.5F, -near,
                                              -1, -near, -0.5F, 0, 0.5F,  near};
  return values[twelfths % rows];
}

constexpr float minus_sine(std::size_t twelfths) { return cosine(twelfths + rows / 4); }

void sum_across_rows(const float* signal, std::size_t size, float* pairs) {
  for_each_vector(size, [&](auto d, std::size_t i) HWY_ATTR {
    HWY_UNROLL(6)
    for (std::size_t k = 1; k <= harmonics; ++k) {
      auto real = hn::Zero(d);
      auto imaginary = hn::Zero(d);
      HWY_UNROLL(12)
      for (std::size_t row = 0; row < rows; ++row) {
        const auto values = hn::LoadU(d, signal + row * size + i);
        real = hn::MulAdd(hn::Set(d, cosine(k * row)), values, real);
        imaginary = hn::MulAdd(hn::Set(d, minus_sine(k * row)), values, imaginary);
      }
      hn::StoreInterleaved2(real, imaginary, d, pairs + 2 * ((k - 1) * size + i));
    }
  });
}

void spread_across_rows(const float* pairs, std::size_t size, float* signal) {
  for_each_vector(size, [&](auto d, std::size_t i) HWY_ATTR {
    std::array<decltype(hn::Zero(d)), rows> values;
    values.fill(hn::Zero(d));
    HWY_UNROLL(6)
    for (std::size_t k = 1; k <= harmonics; ++k) {
      auto real = hn::Zero(d);
      auto imaginary = hn::Zero(d);
      hn::LoadInterleaved2(d, pairs + 2 * ((k - 1) * size + i), real, imaginary);
      const float times = k < harmonics ? 2 : 1;  // All but the last stand for their mirrors too.
      HWY_UNROLL(12)
      for (std::size_t row = 0; row < rows; ++row) {
        values[row] = hn::MulAdd(hn::Set(d, times * cosine(k * row)), real, values[row]);
        values[row] = hn::MulAdd(hn::Set(d, times * minus_sine(k * row)), imaginary, values[row]);
      }
    }
    for (std::size_t row = 0; row < rows; ++row)
      hn::StoreU(values[row], d, signal + row * size + i);
  });
}

}  // namespace akin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace akin {

HWY_EXPORT(sum_across_rows);
HWY_EXPORT(spread_across_rows);

CircleFft::CircleFft(std::size_t size) : signal_(rows * size), harmonics_(size, rows / 2) {}

void CircleFft::forward() {
  auto* pairs = reinterpret_cast<float*>(harmonics_.signal().data());
  HWY_DYNAMIC_DISPATCH(sum_across_rows)(signal_.data(), signal_.size() / rows, pairs);
  harmonics_.forward();
}

void CircleFft::inverse() {
  harmonics_.inverse();
  const auto* pairs = reinterpret_cast<const float*>(harmonics_.signal().data());
  HWY_DYNAMIC_DISPATCH(spread_across_rows)(pairs, signal_.size() / rows, signal_.data());
}

}  // namespace akin
#endif
