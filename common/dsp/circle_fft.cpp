#include "common/dsp/circle_fft.h"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/dsp/circle_fft.cpp"
#include <hwy/foreach_target.h>

#include "common/dsp/simd.h"

HWY_BEFORE_NAMESPACE();
namespace akin::HWY_NAMESPACE {

constexpr std::size_t rows = CircleFft::rows;

constexpr float root = 0.8660254F;  // Of three quarters.
constexpr std::array<float, rows> cosines = {1,  root,  0.5F,  0, -0.5F, -root,
                                             -1, -root, -0.5F, 0, 0.5F,  root};

/// Of a whole number of twelfths of a turn.
constexpr float cosine(std::size_t twelfths) { return cosines[twelfths % rows]; }
constexpr float minus_sine(std::size_t twelfths) { return cosine(twelfths + rows / 4); }

// Opposite rows are in phase at even harmonics and out of phase at odd ones, which halves the work.
constexpr std::size_t half = rows / 2;

void sum_across_rows(const float* signal, std::size_t size, float* pairs) {
  for_each_vector(size, [&](auto d, std::size_t i) HWY_ATTR {
    std::array<std::array<decltype(hn::Zero(d)), half>, 2> folded;
    for (std::size_t row = 0; row < half; ++row) {
      const auto near = hn::LoadU(d, signal + row * size + i);
      const auto far = hn::LoadU(d, signal + (row + half) * size + i);
      folded[0][row] = hn::Add(near, far);
      folded[1][row] = hn::Sub(near, far);
    }
    HWY_UNROLL(6)
    for (std::size_t k = 1; k <= half; ++k) {
      auto real = hn::Zero(d);
      auto imaginary = hn::Zero(d);
      for (std::size_t row = 0; row < half; ++row) {
        real = hn::MulAdd(hn::Set(d, cosine(k * row)), folded[k % 2][row], real);
        imaginary = hn::MulAdd(hn::Set(d, minus_sine(k * row)), folded[k % 2][row], imaginary);
      }
      hn::StoreInterleaved2(real, imaginary, d, pairs + 2 * ((k - 1) * size + i));
    }
  });
}

/// For the columns from `i` on: what the even harmonics and the odd ones add to each row of the
/// first half. The second half has the odd ones subtracted.
HWY_INLINE auto sum_harmonics(auto d, const float* pairs, std::size_t size, std::size_t i) {
  std::array<std::array<decltype(hn::Zero(d)), half>, 2> folded;
  for (auto& sums : folded) sums.fill(hn::Zero(d));
  HWY_UNROLL(6)
  for (std::size_t k = 1; k <= half; ++k) {
    auto real = hn::Zero(d);
    auto imaginary = hn::Zero(d);
    hn::LoadInterleaved2(d, pairs + 2 * ((k - 1) * size + i), real, imaginary);
    const float times = k < half ? 2 : 1;  // All but the last stand for their mirrors too.
    HWY_UNROLL(6)
    for (std::size_t row = 0; row < half; ++row) {
      auto& sum = folded[k % 2][row];
      if (cosine(k * row) != 0) sum = hn::MulAdd(hn::Set(d, times * cosine(k * row)), real, sum);
      if (minus_sine(k * row) != 0)
        sum = hn::MulAdd(hn::Set(d, times * minus_sine(k * row)), imaginary, sum);
    }
  }
  return folded;
}

void spread_across_rows(const float* pairs, std::size_t size, float* signal) {
  for_each_vector(size, [&](auto d, std::size_t i) HWY_ATTR {
    const auto [even, odd] = sum_harmonics(d, pairs, size, i);
    for (std::size_t row = 0; row < half; ++row) {
      hn::StoreU(hn::Add(even[row], odd[row]), d, signal + row * size + i);
      hn::StoreU(hn::Sub(even[row], odd[row]), d, signal + (row + half) * size + i);
    }
  });
}

CircleFft::Peak peak_across_rows(const float* pairs, std::size_t size) {
  const hn::CappedTag<float, 16> d;
  auto highest = hn::Zero(d);
  auto squares = hn::Zero(d);
  for (std::size_t i = 0; i + hn::Lanes(d) <= size; i += hn::Lanes(d)) {
    const auto [even, odd] = sum_harmonics(d, pairs, size, i);
    auto even_squares = hn::Zero(d);
    auto odd_squares = hn::Zero(d);
    HWY_UNROLL(6)
    for (std::size_t row = 0; row < half; ++row) {
      highest = hn::Max(highest, hn::Add(even[row], hn::Abs(odd[row])));
      even_squares = hn::MulAdd(even[row], even[row], even_squares);
      odd_squares = hn::MulAdd(odd[row], odd[row], odd_squares);
    }
    squares = hn::Add(squares, hn::Add(even_squares, odd_squares));
  }
  return {hn::GetLane(hn::MaxOfLanes(d, highest)), 2 * hn::GetLane(hn::SumOfLanes(d, squares))};
}

}  // namespace akin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace akin {

HWY_EXPORT(sum_across_rows);
HWY_EXPORT(spread_across_rows);
HWY_EXPORT(peak_across_rows);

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

CircleFft::Peak CircleFft::inverse_peak() {
  harmonics_.inverse();
  const auto* pairs = reinterpret_cast<const float*>(harmonics_.signal().data());
  return HWY_DYNAMIC_DISPATCH(peak_across_rows)(pairs, signal_.size() / rows);
}

}  // namespace akin
#endif
