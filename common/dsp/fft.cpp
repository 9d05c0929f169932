#include "common/dsp/fft.h"

#include <fftw3.h>

#include <algorithm>
#include <bit>
#include <functional>
#include <map>
#include <mutex>
#include <new>
#include <tuple>

namespace akin {
namespace {

enum class Transform { real_forward, real_inverse, complex_forward, complex_inverse };

/// The process's one plan for a transform, made by `make` on first use. Only executing a plan is
/// thread-safe. Plans are estimated, never measured: measuring is slow, and its choice (and with
/// it the rounding of every result) changes from run to run.
fftwf_plan shared_plan(Transform transform, std::size_t rows, std::size_t size,
                       const std::function<fftwf_plan(int rows, int size, unsigned flags)>& make) {
  static std::mutex mutex;
  static auto& plans = *new std::map<std::tuple<Transform, std::size_t, std::size_t>, fftwf_plan>;
  const std::scoped_lock lock(mutex);
  fftwf_plan& plan = plans[{transform, rows, size}];
  if (plan == nullptr) plan = make(static_cast<int>(rows), static_cast<int>(size), FFTW_ESTIMATE);
  return plan;
}

template <typename T>
T* allocate_zeros(std::size_t count) {
  auto* buffer = static_cast<T*>(fftwf_malloc(count * sizeof(T)));
  if (buffer == nullptr) throw std::bad_alloc();
  std::fill_n(buffer, count, T{});
  return buffer;
}

fftwf_complex* native(std::complex<float>* values) {
  return reinterpret_cast<fftwf_complex*>(values);
}

/// Runs a complex transform, and first fills in its `plan` if that is null.
void run_complex(fftwf_plan& plan, Transform transform, std::size_t row_count, std::size_t length,
                 std::complex<float>* in, std::complex<float>* out) {
  if (plan == nullptr) {
    plan = shared_plan(transform, row_count, length, [&](int rows, int size, unsigned flags) {
      const int sign = transform == Transform::complex_forward ? FFTW_FORWARD : FFTW_BACKWARD;
      return fftwf_plan_many_dft(1, &size, rows, native(in), nullptr, 1, size, native(out), nullptr,
                                 1, size, sign, flags);
    });
  }
  fftwf_execute_dft(plan, native(in), native(out));
}

}  // namespace

std::size_t fast_fft_size(std::size_t length) {
  const std::size_t power = std::bit_ceil(length);
  return power / 4 * 3 >= length ? power / 4 * 3 : power;
}

void FreeFftBuffer::operator()(void* buffer) const { fftwf_free(buffer); }

RealFft::RealFft(std::size_t size, std::size_t rows)
    : size_(size),
      rows_(rows),
      signal_(allocate_zeros<float>(rows * size)),
      spectrum_(allocate_zeros<std::complex<float>>(rows * (size / 2 + 1))) {}

void RealFft::forward() {
  if (forward_ == nullptr) {
    forward_ =
        shared_plan(Transform::real_forward, rows_, size_, [&](int rows, int size, unsigned flags) {
          return fftwf_plan_dft_r2c_2d(rows, size, signal_.get(), native(spectrum_.get()), flags);
        });
  }
  fftwf_execute_dft_r2c(forward_, signal_.get(), native(spectrum_.get()));
}

void RealFft::inverse() {
  if (inverse_ == nullptr) {
    inverse_ =
        shared_plan(Transform::real_inverse, rows_, size_, [&](int rows, int size, unsigned flags) {
          return fftwf_plan_dft_c2r_2d(rows, size, native(spectrum_.get()), signal_.get(), flags);
        });
  }
  fftwf_execute_dft_c2r(inverse_, native(spectrum_.get()), signal_.get());
}

ComplexFft::ComplexFft(std::size_t size, std::size_t rows)
    : size_(size),
      rows_(rows),
      signal_(allocate_zeros<std::complex<float>>(rows * size)),
      spectrum_(allocate_zeros<std::complex<float>>(rows * size)) {}

void ComplexFft::forward() {
  run_complex(forward_, Transform::complex_forward, rows_, size_, signal_.get(), spectrum_.get());
}

void ComplexFft::inverse() {
  run_complex(inverse_, Transform::complex_inverse, rows_, size_, spectrum_.get(), signal_.get());
}

}  // namespace akin
