#include "common/decode/sample_converter.h"

#include "common/core/error.h"

namespace akin {

Owned<SwrContext> make_converter(const SampleForm& from, const SampleForm& to,
                                 std::span<const double> weights) {
  AVChannelLayout from_layout;
  AVChannelLayout to_layout;
  av_channel_layout_default(&from_layout, from.channels);
  av_channel_layout_default(&to_layout, to.channels);
  SwrContext* allocated = nullptr;
  swr_alloc_set_opts2(&allocated, &to_layout, static_cast<AVSampleFormat>(to.format), to.rate_hz,
                      &from_layout, static_cast<AVSampleFormat>(from.format), from.rate_hz, 0,
                      nullptr);
  Owned<SwrContext> converter(allocated);
  if (converter && !weights.empty()) swr_set_matrix(converter.get(), weights.data(), from.channels);
  if (!converter || swr_init(converter.get()) < 0) {
    throw Error(Error::Kind::bad_audio, "the audio has a sample format that cannot be converted");
  }
  return converter;
}

}  // namespace akin
