// Shared by the files in this folder that hold vector code. Highway compiles each of them once per
// instruction set and picks one at run time, so this header has Highway's per-target guard.
// Include it after hwy/foreach_target.h.

#if defined(AKIN_DSP_SIMD_H) == defined(HWY_TARGET_TOGGLE)
#ifdef AKIN_DSP_SIMD_H
#undef AKIN_DSP_SIMD_H
#else
#define AKIN_DSP_SIMD_H
#endif

#include <hwy/highway.h>

#include <cstddef>

HWY_BEFORE_NAMESPACE();
namespace akin::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Calls `step(d, i)` so as to cover `count` floats: with whole vectors while they fit, and then
/// with single lanes. `d` is the Highway tag for the width in use.
template <typename Step>
HWY_INLINE void for_each_vector(std::size_t count, const Step& step) {
  const hn::ScalableTag<float> whole;
  std::size_t i = 0;
  for (; i + hn::Lanes(whole) <= count; i += hn::Lanes(whole)) step(whole, i);
  for (; i < count; ++i) step(hn::CappedTag<float, 1>(), i);
}

/// Adds up `term(d, i)` over `count` floats, in two chains so that additions overlap.
template <typename Term>
HWY_INLINE float reduce(std::size_t count, const Term& term) {
  const hn::ScalableTag<float> d;
  const std::size_t lanes = hn::Lanes(d);
  auto even = hn::Zero(d);
  auto odd = hn::Zero(d);
  std::size_t i = 0;
  for (; i + 2 * lanes <= count; i += 2 * lanes) {
    even = hn::Add(even, term(d, i));
    odd = hn::Add(odd, term(d, i + lanes));
  }
  if (i + lanes <= count) {
    even = hn::Add(even, term(d, i));
    i += lanes;
  }
  float total = hn::GetLane(hn::SumOfLanes(d, hn::Add(even, odd)));
  for (; i < count; ++i) total += hn::GetLane(term(hn::CappedTag<float, 1>(), i));
  return total;
}

}  // namespace akin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
