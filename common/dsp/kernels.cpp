#include "common/dsp/kernels.h"

#include <limits>
#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/dsp/kernels.cpp"
#include <hwy/foreach_target.h>

#include "common/dsp/simd.h"

#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace akin::HWY_NAMESPACE {

float dot_floats(std::span<const float> a, const float* b) {
  return reduce(a.size(), [&](auto d, std::size_t i) HWY_ATTR {
    return hn::Mul(hn::LoadU(d, &a[i]), hn::LoadU(d, b + i));
  });
}

float sum_floats(std::span<const float> values) {
  return reduce(values.size(),
                [&](auto d, std::size_t i) HWY_ATTR { return hn::LoadU(d, &values[i]); });
}

void multiply_floats(const float* a, const float* b, std::span<float> out) {
  for_each_vector(out.size(), [&](auto d, std::size_t i) HWY_ATTR {
    hn::StoreU(hn::Mul(hn::LoadU(d, a + i), hn::LoadU(d, b + i)), d, &out[i]);
  });
}

void scale_floats(std::span<float> values, float factor) {
  for_each_vector(values.size(), [&](auto d, std::size_t i) HWY_ATTR {
    hn::StoreU(hn::Mul(hn::LoadU(d, &values[i]), hn::Set(d, factor)), d, &values[i]);
  });
}

void add_scaled_floats(std::span<float> total, const float* values, float factor) {
  for_each_vector(total.size(), [&](auto d, std::size_t i) HWY_ATTR {
    const auto before = hn::LoadU(d, &total[i]);
    hn::StoreU(hn::MulAdd(hn::LoadU(d, values + i), hn::Set(d, factor), before), d, &total[i]);
  });
}

void square_pairs(const float* pairs, std::span<float> power) {
  for_each_vector(power.size(), [&](auto d, std::size_t i) HWY_ATTR {
    auto real = hn::Zero(d);
    auto imaginary = hn::Zero(d);
    hn::LoadInterleaved2(d, pairs + 2 * i, real, imaginary);
    hn::StoreU(hn::MulAdd(real, real, hn::Mul(imaginary, imaginary)), d, &power[i]);
  });
}

void take_decibels(const float* power, float floor, std::span<float> decibels) {
  constexpr float decibels_per_neper = 10 / std::numbers::ln10_v<float>;
  for_each_vector(decibels.size(), [&](auto d, std::size_t i) HWY_ATTR {
    const auto logarithm = hn::Log(d, hn::Max(hn::LoadU(d, power + i), hn::Set(d, floor)));
    hn::StoreU(hn::Mul(logarithm, hn::Set(d, decibels_per_neper)), d, &decibels[i]);
  });
}

void undo_decibels(std::span<float> values) {
  constexpr float nepers_per_decibel = std::numbers::ln10_v<float> / 10;
  for_each_vector(values.size(), [&](auto d, std::size_t i) HWY_ATTR {
    const auto nepers = hn::Mul(hn::LoadU(d, &values[i]), hn::Set(d, nepers_per_decibel));
    hn::StoreU(hn::Exp(d, nepers), d, &values[i]);
  });
}

void raise_floats(std::span<float> values, float exponent) {
  for_each_vector(values.size(), [&](auto d, std::size_t i) HWY_ATTR {
    const auto value = hn::LoadU(d, &values[i]);
    const auto smallest = hn::Set(d, std::numeric_limits<float>::min());
    const auto logarithm = hn::Log(d, hn::Max(value, smallest));
    const auto raised = hn::Exp(d, hn::Mul(logarithm, hn::Set(d, exponent)));
    hn::StoreU(hn::IfThenElseZero(hn::Gt(value, smallest), raised), d, &values[i]);
  });
}

}  // namespace akin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace akin {

HWY_EXPORT(dot_floats);
HWY_EXPORT(sum_floats);
HWY_EXPORT(multiply_floats);
HWY_EXPORT(scale_floats);
HWY_EXPORT(add_scaled_floats);
HWY_EXPORT(square_pairs);
HWY_EXPORT(take_decibels);
HWY_EXPORT(undo_decibels);
HWY_EXPORT(raise_floats);

float dot(std::span<const float> a, std::span<const float> b) {
  return HWY_DYNAMIC_DISPATCH(dot_floats)(a, b.data());
}

float sum(std::span<const float> values) { return HWY_DYNAMIC_DISPATCH(sum_floats)(values); }

void multiply(std::span<const float> a, std::span<const float> b, std::span<float> out) {
  HWY_DYNAMIC_DISPATCH(multiply_floats)(a.data(), b.data(), out);
}

void scale(std::span<float> values, float factor) {
  HWY_DYNAMIC_DISPATCH(scale_floats)(values, factor);
}

void add_scaled(std::span<float> total, std::span<const float> values, float factor) {
  HWY_DYNAMIC_DISPATCH(add_scaled_floats)(total, values.data(), factor);
}

void squared_magnitude(std::span<const std::complex<float>> spectrum, std::span<float> power) {
  HWY_DYNAMIC_DISPATCH(square_pairs)(reinterpret_cast<const float*>(spectrum.data()), power);
}

void to_decibels(std::span<const float> power, float floor, std::span<float> decibels) {
  HWY_DYNAMIC_DISPATCH(take_decibels)(power.data(), floor, decibels);
}

void from_decibels(std::span<float> values) { HWY_DYNAMIC_DISPATCH(undo_decibels)(values); }

void raise(std::span<float> values, float exponent) {
  HWY_DYNAMIC_DISPATCH(raise_floats)(values, exponent);
}

}  // namespace akin
#endif
