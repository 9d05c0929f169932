#include "common/decode/clip.h"

#include <algorithm>
#include <vector>

#include "common/core/error.h"
#include "common/decode/ffmpeg.h"

namespace akin {
namespace {

/// Ample for one channel at the analysis rate.
constexpr int clip_bit_rate = 64000;

void check(bool succeeded) {
  if (!succeeded) throw Error(Error::Kind::internal, "FFmpeg cannot encode MP3");
}

Owned<AVCodecContext> open_encoder() {
  const AVCodec* codec = avcodec_find_encoder_by_name("libmp3lame");
  check(codec != nullptr);
  Owned<AVCodecContext> encoder = own(avcodec_alloc_context3(codec));
  encoder->bit_rate = clip_bit_rate;
  encoder->sample_rate = sample_rate_hz;
  encoder->sample_fmt = AV_SAMPLE_FMT_FLTP;
  av_channel_layout_default(&encoder->ch_layout, 1);
  check(avcodec_open2(encoder.get(), codec, nullptr) >= 0);
  return encoder;
}

/// `samples` are at most one frame's, and silence makes up the rest.
Owned<AVFrame> frame_of(const AVCodecContext& encoder, std::span<const float> samples) {
  Owned<AVFrame> frame = own(av_frame_alloc());
  frame->nb_samples = encoder.frame_size;
  frame->format = encoder.sample_fmt;
  av_channel_layout_default(&frame->ch_layout, 1);
  check(av_frame_get_buffer(frame.get(), 0) >= 0);
  const std::span out(reinterpret_cast<float*>(frame->data[0]), frame->nb_samples);
  std::ranges::fill(out, 0);
  std::ranges::transform(samples, out.begin(),
                         [](float sample) { return std::clamp(sample, -1.0F, 1.0F); });
  return frame;
}

/// MP3 needs no container: its packets, one after another, are a file. No frame ends the stream.
void encode_into(Bytes& file, AVCodecContext& encoder, const AVFrame* frame) {
  check(avcodec_send_frame(&encoder, frame) >= 0);
  const Owned<AVPacket> packet = own(av_packet_alloc());
  while (avcodec_receive_packet(&encoder, packet.get()) >= 0) {
    const ByteView bytes = std::as_bytes(std::span(packet->data, packet->size));
    file.append_range(bytes);
  }
}

}  // namespace

Bytes make_clip(const Input& input, const Excerpt& excerpt) {
  std::vector<float> samples;
  decode(input, excerpt, [&](std::span<const float> piece) { samples.append_range(piece); });
  const Owned<AVCodecContext> encoder = open_encoder();
  Bytes file;
  for (std::size_t first = 0; first < samples.size(); first += encoder->frame_size) {
    const std::size_t count = std::min<std::size_t>(encoder->frame_size, samples.size() - first);
    const Owned<AVFrame> frame = frame_of(*encoder, std::span(samples).subspan(first, count));
    frame->pts = first;
    encode_into(file, *encoder, frame.get());
  }
  encode_into(file, *encoder, nullptr);
  return file;
}

}  // namespace akin
