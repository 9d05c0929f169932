#include "common/dsp/narrow_product.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/dsp/narrow_product.cpp"
#include <hwy/foreach_target.h>

#include "common/dsp/simd.h"

HWY_BEFORE_NAMESPACE();
namespace akin::HWY_NAMESPACE {

/// Several sums at once keep the multipliers busy.
template <std::size_t count>
HWY_INLINE void sum_rows(const float* weights, std::size_t stride, std::span<const NarrowRow> rows,
                         NarrowRow* out) {
  const hn::CappedTag<float, std::tuple_size_v<NarrowRow>> d;
  for (std::size_t column = 0; column < out->size(); column += hn::Lanes(d)) {
    std::array<decltype(hn::Zero(d)), count> sums;
    sums.fill(hn::Zero(d));
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const auto values = hn::LoadU(d, &rows[row][column]);
      for (std::size_t i = 0; i < count; ++i) {
        sums[i] = hn::MulAdd(hn::Set(d, weights[i * stride + row]), values, sums[i]);
      }
    }
    for (std::size_t i = 0; i < count; ++i) hn::StoreU(sums[i], d, &out[i][column]);
  }
}

void multiply_narrow(const float* weights, std::size_t stride, std::span<const NarrowRow> rows,
                     std::span<NarrowRow> out) {
  constexpr std::size_t together = 8;
  std::size_t i = 0;
  for (; i + together <= out.size(); i += together) {
    sum_rows<together>(weights + i * stride, stride, rows, &out[i]);
  }
  for (; i < out.size(); ++i) sum_rows<1>(weights + i * stride, stride, rows, &out[i]);
}

}  // namespace akin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace akin {

HWY_EXPORT(multiply_narrow);

void narrow_product(const float* weights, std::size_t stride, std::span<const NarrowRow> rows,
                    std::span<NarrowRow> out) {
  HWY_DYNAMIC_DISPATCH(multiply_narrow)(weights, stride, rows, out);
}

}  // namespace akin
#endif
