#include "common/dsp/correlation.h"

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
HWY_EXPORT(flatten_pairs);
HWY_EXPORT(find_largest);

void multiply_conjugate(std::span<std::complex<float>> values,
                        std::span<const std::complex<float>> other) {
  HWY_DYNAMIC_DISPATCH(multiply_conjugate_pairs)
  (reinterpret_cast<float*>(values.data()), reinterpret_cast<const float*>(other.data()),
   values.size());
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
