#pragma once

#include <complex>
#include <cstddef>
#include <memory>
#include <span>

struct fftwf_plan_s;

namespace akin {

/// The least size from `length` up that transforms fast: a power of two, or three quarters of one.
std::size_t fast_fft_size(std::size_t length);

struct FreeFftBuffer {
  void operator()(void* buffer) const;
};

/// A real Fourier transform of one size, with its own buffers. Plans are shared and made once per
/// size, so an object is cheap to make. Each serves one thread at a time.
class RealFft {
 public:
  /// With several `rows`, stored one after another, the transform is two-dimensional.
  explicit RealFft(std::size_t size, std::size_t rows = 1);

  /// `size` values a row, at first zero.
  std::span<float> signal() { return {signal_.get(), rows_ * size_}; }

  /// `size / 2 + 1` bins a row, from 0 Hz up.
  std::span<std::complex<float>> spectrum() { return {spectrum_.get(), rows_ * (size_ / 2 + 1)}; }

  /// Fills `spectrum()` from `signal()`, which it leaves as it was.
  void forward();

  /// Fills `signal()`, multiplied by its length, from `spectrum()`, which it spoils.
  void inverse();

 private:
  std::size_t size_;
  std::size_t rows_;
  std::unique_ptr<float, FreeFftBuffer> signal_;
  std::unique_ptr<std::complex<float>, FreeFftBuffer> spectrum_;
  fftwf_plan_s* forward_ = nullptr;
  fftwf_plan_s* inverse_ = nullptr;
};

/// The same for a complex signal. Each of several `rows` is transformed by itself.
class ComplexFft {
 public:
  explicit ComplexFft(std::size_t size, std::size_t rows = 1);

  std::span<std::complex<float>> signal() { return {signal_.get(), rows_ * size_}; }
  std::span<std::complex<float>> spectrum() { return {spectrum_.get(), rows_ * size_}; }

  void forward();
  void inverse();

 private:
  std::size_t size_;
  std::size_t rows_;
  std::unique_ptr<std::complex<float>, FreeFftBuffer> signal_;
  std::unique_ptr<std::complex<float>, FreeFftBuffer> spectrum_;
  fftwf_plan_s* forward_ = nullptr;
  fftwf_plan_s* inverse_ = nullptr;
};

}  // namespace akin
