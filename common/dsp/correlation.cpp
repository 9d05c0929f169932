#include "common/dsp/correlation.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "common/dsp/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/dsp/correlation.cpp"
#include <hwy/foreach_target.h>

#include "common/dsp/simd.h"

HWY_BEFORE_NAMESPACE();
namespace akin::HWY_NAMESPACE {

void multiply_conjugate_pairs(float* values, const float* other, std::size_t count) {
  for_each_vector(count, [&](auto d, std::size_t i) HWY_ATTR {
    auto real = hn::Zero(d);
    auto imaginary = hn::Zero(d);
    auto other_real = hn::Zero(d);
    auto other_imaginary = hn::Zero(d);
    hn::LoadInterleaved2(d, values + 2 * i, real, imaginary);
    hn::LoadInterleaved2(d, other + 2 * i, other_real, other_imaginary);
    hn::StoreInterleaved2(hn::MulAdd(imaginary, other_imaginary, hn::Mul(real, other_real)),
                          hn::NegMulAdd(real, other_imaginary, hn::Mul(imaginary, other_real)), d,
                          values + 2 * i);
  });
}

void multiply_conjugate_packed(const std::uint8_t* packed, const float* other, float* out,
                               std::size_t count) {
  for_each_vector(count, [&](auto d, std::size_t i) HWY_ATTR {
    const hn::RebindToSigned<decltype(d)> whole;
    const auto bytes =
        hn::PromoteTo(whole, hn::LoadU(hn::Rebind<std::uint8_t, decltype(d)>(), packed + i));
    const auto middle = hn::Set(d, 7.5F);
    const auto real = hn::Sub(hn::ConvertTo(d, hn::ShiftRight<4>(bytes)), middle);
    const auto imaginary = hn::Sub(hn::ConvertTo(d, hn::And(bytes, hn::Set(whole, 15))), middle);
    auto other_real = hn::Zero(d);
    auto other_imaginary = hn::Zero(d);
    hn::LoadInterleaved2(d, other + 2 * i, other_real, other_imaginary);
    hn::StoreInterleaved2(hn::MulAdd(imaginary, other_imaginary, hn::Mul(real, other_real)),
                          hn::NegMulAdd(real, other_imaginary, hn::Mul(imaginary, other_real)), d,
                          out + 2 * i);
  });
}

void flatten_pairs(float* values, std::size_t count, float power_floor) {
  for_each_vector(count, [&](auto d, std::size_t i) HWY_ATTR {
    auto real = hn::Zero(d);
    auto imaginary = hn::Zero(d);
    hn::LoadInterleaved2(d, values + 2 * i, real, imaginary);
    const auto power =
        hn::MulAdd(real, real, hn::MulAdd(imaginary, imaginary, hn::Set(d, power_floor)));
    const auto gain = hn::Div(hn::Set(d, 1), hn::Sqrt(hn::Sqrt(power)));
    hn::StoreInterleaved2(hn::Mul(real, gain), hn::Mul(imaginary, gain), d, values + 2 * i);
  });
}

std::size_t find_largest(std::span<const float> values) {
  const hn::ScalableTag<float> d;
  const std::size_t lanes = hn::Lanes(d);
  const std::size_t whole = values.size() - values.size() % lanes;
  auto tops = hn::Set(d, values[0]);
  for (std::size_t i = 0; i < whole; i += lanes) tops = hn::Max(tops, hn::LoadU(d, &values[i]));
  float top = hn::GetLane(hn::MaxOfLanes(d, tops));
  for (const float value : values.subspan(whole)) top = HWY_MAX(top, value);

  std::size_t i = 0;
  while (i < whole && hn::AllFalse(d, hn::Eq(hn::LoadU(d, &values[i]), hn::Set(d, top))))
    i += lanes;
  while (i + 1 < values.size() && values[i] != top) ++i;
  return i;
}

}  // namespace akin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace akin {

HWY_EXPORT(multiply_conjugate_pairs);
HWY_EXPORT(multiply_conjugate_packed);
HWY_EXPORT(flatten_pairs);
HWY_EXPORT(find_largest);

void multiply_conjugate(std::span<std::complex<float>> values,
                        std::span<const std::complex<float>> other) {
  HWY_DYNAMIC_DISPATCH(multiply_conjugate_pairs)
  (reinterpret_cast<float*>(values.data()), reinterpret_cast<const float*>(other.data()),
   values.size());
}

std::vector<std::byte> pack_in_nibbles(std::span<const std::complex<float>> values, float steps) {
  const std::span parts(reinterpret_cast<const float*>(values.data()), 2 * values.size());
  const float gain =
      steps / std::sqrt(dot(parts, parts) / values.size() + std::numeric_limits<float>::min());
  const auto nibble = [gain](float part) {
    return static_cast<int>(std::clamp(gain * part + 8, 0.0F, 15.0F));
  };
  std::vector<std::byte> packed(values.size());
  std::ranges::transform(values, packed.begin(), [&](std::complex<float> value) {
    return static_cast<std::byte>(nibble(value.real()) << 4 | nibble(value.imag()));
  });
  return packed;
}

void multiply_conjugate_nibbles(std::span<const std::byte> packed,
                                std::span<const std::complex<float>> other,
                                std::span<std::complex<float>> out) {
  HWY_DYNAMIC_DISPATCH(multiply_conjugate_packed)(
      reinterpret_cast<const std::uint8_t*>(packed.data()),
      reinterpret_cast<const float*>(other.data()), reinterpret_cast<float*>(out.data()),
      packed.size());
}

void flatten_halfway(std::span<std::complex<float>> spectrum, float power_floor) {
  HWY_DYNAMIC_DISPATCH(flatten_pairs)
  (reinterpret_cast<float*>(spectrum.data()), spectrum.size(), power_floor);
}

std::size_t index_of_largest(std::span<const float> values) {
  return HWY_DYNAMIC_DISPATCH(find_largest)(values);
}

}  // namespace akin
#endif
