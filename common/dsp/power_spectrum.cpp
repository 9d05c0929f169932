#include "common/dsp/power_spectrum.h"

#include <cmath>
#include <numbers>

#include "common/dsp/kernels.h"
#include "common/dsp/window.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/dsp/power_spectrum.cpp"
#include <hwy/foreach_target.h>

#include "common/dsp/simd.h"

HWY_BEFORE_NAMESPACE();
namespace akin::HWY_NAMESPACE {

/// Bin k and its mirror image give the transforms of the even and of the odd samples. Their sum,
/// with the odd one turned by k steps, is bin k of the whole, and their difference is its mirror.
/// This fills bins 1 to `half - 1`.
void unpack_power(const float* packed, std::size_t half, const float* cosines, const float* sines,
                  float* power) {
  for_each_vector(half / 2, [&](auto d, std::size_t i) HWY_ATTR {
    const std::size_t low = i + 1;
    const std::size_t high = half - i - hn::Lanes(d);
    auto real = hn::Zero(d), imaginary = real, mirror_real = real, mirror_imaginary = real;
    hn::LoadInterleaved2(d, packed + 2 * low, real, imaginary);
    hn::LoadInterleaved2(d, packed + 2 * high, mirror_real, mirror_imaginary);
    mirror_real = hn::Reverse(d, mirror_real);
    mirror_imaginary = hn::Reverse(d, mirror_imaginary);

    const auto even_real = hn::Add(real, mirror_real);
    const auto even_imaginary = hn::Sub(imaginary, mirror_imaginary);
    const auto odd_real = hn::Add(imaginary, mirror_imaginary);
    const auto odd_imaginary = hn::Sub(mirror_real, real);
    const auto cosine = hn::LoadU(d, cosines + low);
    const auto sine = hn::LoadU(d, sines + low);
    const auto turned_real = hn::MulAdd(cosine, odd_real, hn::Mul(sine, odd_imaginary));
    const auto turned_imaginary = hn::MulSub(cosine, odd_imaginary, hn::Mul(sine, odd_real));

    const auto norm = [](auto x, auto y) HWY_ATTR { return hn::MulAdd(x, x, hn::Mul(y, y)); };
    const auto sum =
        norm(hn::Add(even_real, turned_real), hn::Add(even_imaginary, turned_imaginary));
    const auto difference =
        norm(hn::Sub(even_real, turned_real), hn::Sub(even_imaginary, turned_imaginary));
    hn::StoreU(sum, d, power + low);
    hn::StoreU(hn::Reverse(d, difference), d, power + high);
  });
}

}  // namespace akin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace akin {

HWY_EXPORT(unpack_power);

PowerSpectrum::PowerSpectrum(std::size_t size) : window_(hann_window(size)), fft_(size / 2) {
  scale(window_, 0.5F);  // Unpacking doubles every value.
  for (std::size_t bin = 0; bin <= size / 4; ++bin) {
    cosines_.push_back(std::cos(2 * std::numbers::pi * bin / size));
    sines_.push_back(std::sin(2 * std::numbers::pi * bin / size));
  }
}

void PowerSpectrum::compute(std::span<const float> samples, std::span<float> power) {
  multiply(samples, window_, {reinterpret_cast<float*>(fft_.signal().data()), window_.size()});
  fft_.forward();
  const auto packed = fft_.spectrum();
  HWY_DYNAMIC_DISPATCH(unpack_power)
  (reinterpret_cast<const float*>(packed.data()), packed.size(), cosines_.data(), sines_.data(),
   power.data());
  power.front() = std::pow(2 * (packed[0].real() + packed[0].imag()), 2.0F);
  power.back() = std::pow(2 * (packed[0].real() - packed[0].imag()), 2.0F);
}

}  // namespace akin
#endif
