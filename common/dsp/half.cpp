#include "common/dsp/half.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/dsp/half.cpp"
#include <hwy/foreach_target.h>

#include "common/dsp/simd.h"

HWY_BEFORE_NAMESPACE();
namespace akin::HWY_NAMESPACE {

template <typename D>
HWY_INLINE auto load_half(D d, const Half* values) {
  const hn::Rebind<hwy::float16_t, D> narrow;
  return hn::PromoteTo(d, hn::LoadU(narrow, reinterpret_cast<const hwy::float16_t*>(values)));
}

void narrow_floats(std::span<const float> values, Half* out) {
  constexpr float largest = 65504;
  for_each_vector(values.size(), [&](auto d, std::size_t i) HWY_ATTR {
    const hn::Rebind<hwy::float16_t, decltype(d)> narrow;
    const auto finite =
        hn::Clamp(hn::LoadU(d, &values[i]), hn::Set(d, -largest), hn::Set(d, largest));
    hn::StoreU(hn::DemoteTo(narrow, finite), narrow, reinterpret_cast<hwy::float16_t*>(out + i));
  });
}

void widen_halves(std::span<const Half> values, float* out) {
  for_each_vector(values.size(), [&](auto d, std::size_t i) HWY_ATTR {
    hn::StoreU(load_half(d, &values[i]), d, out + i);
  });
}

float dot_halves(std::span<const float> a, const Half* b) {
  return reduce(a.size(), [&](auto d, std::size_t i) HWY_ATTR {
    return hn::Mul(hn::LoadU(d, &a[i]), load_half(d, b + i));
  });
}

}  // namespace akin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace akin {

HWY_EXPORT(narrow_floats);
HWY_EXPORT(widen_halves);
HWY_EXPORT(dot_halves);

void to_half(std::span<const float> values, std::span<Half> out) {
  HWY_DYNAMIC_DISPATCH(narrow_floats)(values, out.data());
}

std::vector<Half> to_half(std::span<const float> values) {
  std::vector<Half> out(values.size());
  to_half(values, out);
  return out;
}

void to_float(std::span<const Half> values, std::span<float> out) {
  HWY_DYNAMIC_DISPATCH(widen_halves)(values, out.data());
}

std::vector<float> to_float(std::span<const Half> values) {
  std::vector<float> out(values.size());
  to_float(values, out);
  return out;
}

float dot(std::span<const float> a, std::span<const Half> b) {
  return HWY_DYNAMIC_DISPATCH(dot_halves)(a, b.data());
}

}  // namespace akin
#endif
