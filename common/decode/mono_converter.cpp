#include "common/decode/mono_converter.h"

#include <format>
#include <utility>

#include "common/core/error.h"
#include "common/decode/sample_converter.h"

namespace akin {
namespace {

constexpr int min_rate_hz = 1000;
constexpr int max_rate_hz = 6'144'000;

}  // namespace

MonoConverter::MonoConverter(const AVFrame& first, SampleSink sink)
    : format_(first.format),
      rate_hz_(first.sample_rate),
      channels_(first.ch_layout.nb_channels),
      sink_(std::move(sink)) {
  if (channels_ < 1 || channels_ > max_channels) {
    throw Error(Error::Kind::bad_audio,
                std::format("the audio has {} channels; the limit is {}", channels_, max_channels));
  }
  if (rate_hz_ < min_rate_hz || rate_hz_ > max_rate_hz) {
    throw Error(Error::Kind::bad_audio,
                std::format("the sample rate is {} Hz; the limits are {} and {}", rate_hz_,
                            min_rate_hz, max_rate_hz));
  }
  if (format_ != AV_SAMPLE_FMT_FLTP) {
    to_float_ =
        make_converter({channels_, format_, rate_hz_}, {channels_, AV_SAMPLE_FMT_FLTP, rate_hz_});
  }
  int reduced_hz = rate_hz_;
  for (; reduced_hz >= 2 * sample_rate_hz && reduced_hz % 2 == 0; reduced_hz /= 2) {
    decimators_.emplace_back();
  }
  if (reduced_hz != sample_rate_hz) {
    resampler_ = make_converter({1, AV_SAMPLE_FMT_FLTP, reduced_hz},
                                {1, AV_SAMPLE_FMT_FLTP, sample_rate_hz});
  }
}

bool MonoConverter::accepts(const AVFrame& frame) const {
  return frame.format == format_ && frame.sample_rate == rate_hz_ &&
         frame.ch_layout.nb_channels == channels_;
}

std::span<const float> MonoConverter::push(const AVFrame& frame) {
  const std::span<const float> mono = downmix_.push(float_channels(frame), frame.nb_samples);
  reduce_rate(mono, 0);
  return mono;
}

void MonoConverter::finish() {
  for (std::size_t i = 0; i < decimators_.size(); ++i) reduce_rate(decimators_[i].finish(), i + 1);
  if (resampler_) resample(nullptr, 0);
}

std::span<const float* const> MonoConverter::float_channels(const AVFrame& frame) {
  if (!to_float_) {
    return {reinterpret_cast<const float* const*>(frame.extended_data), std::size_t(channels_)};
  }
  const std::size_t count = frame.nb_samples;
  planar_.resize(count * channels_);
  planes_.resize(channels_);
  for (int i = 0; i < channels_; ++i) planes_[i] = planar_.data() + i * count;
  swr_convert(to_float_.get(), reinterpret_cast<std::uint8_t**>(planes_.data()), frame.nb_samples,
              const_cast<const std::uint8_t**>(frame.extended_data), frame.nb_samples);
  return planes_;
}

void MonoConverter::reduce_rate(std::span<const float> samples, std::size_t first_decimator) {
  for (Decimator& decimator : std::span(decimators_).subspan(first_decimator)) {
    samples = decimator.push(samples);
  }
  if (samples.empty()) return;
  if (resampler_) {
    resample(samples.data(), static_cast<int>(samples.size()));
  } else {
    sink_(samples);
  }
}

void MonoConverter::resample(const float* samples, int count) {
  const int room = swr_get_out_samples(resampler_.get(), count);
  if (room <= 0) return;
  resampled_.resize(room);
  auto* out = reinterpret_cast<std::uint8_t*>(resampled_.data());
  const auto* in = reinterpret_cast<const std::uint8_t*>(samples);
  const int made = swr_convert(resampler_.get(), &out, room, samples ? &in : nullptr, count);
  if (made > 0) sink_(std::span(resampled_).first(made));
}

}  // namespace akin
