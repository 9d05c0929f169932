#include "common/decode/packet_decoder.h"

#include <format>

#include "common/core/error.h"

namespace akin {

void PacketDecoder::push(const AVPacket& packet) {
  if (!codec_) open_codec();
  if (avcodec_send_packet(codec_.get(), &packet) < 0) damaged_ = true;
  drain();
}

void PacketDecoder::finish() {
  if (!codec_) return;
  avcodec_send_packet(codec_.get(), nullptr);
  drain();
}

void PacketDecoder::open_codec() {
  const AVStream& stream = demuxer_.stream();
  const AVCodec* codec = avcodec_find_decoder(stream.codecpar->codec_id);
  codec_ = own(avcodec_alloc_context3(codec));
  codec_->pkt_timebase = stream.time_base;
  if (codec == nullptr || avcodec_parameters_to_context(codec_.get(), stream.codecpar) < 0 ||
      avcodec_open2(codec_.get(), codec, nullptr) < 0) {
    throw Error(Error::Kind::bad_audio, std::format("cannot decode the audio (codec: {})",
                                                    avcodec_get_name(stream.codecpar->codec_id)));
  }
}

void PacketDecoder::drain() {
  int status = 0;
  while ((status = avcodec_receive_frame(codec_.get(), frame_.get())) >= 0) {
    if (frame_->decode_error_flags != 0) damaged_ = true;
    sink_(*frame_);
  }
  if (status != AVERROR(EAGAIN) && status != AVERROR_EOF) damaged_ = true;
}

}  // namespace akin
