// The floor for ingest: libavcodec decodes each named file, and nothing is done with the samples.

#include <cstdint>
#include <cstdio>
#include <span>

#include "common/decode/ffmpeg.h"

namespace akin {
namespace {

std::int64_t count_samples(const char* path) {
  AVFormatContext* opened = nullptr;
  if (avformat_open_input(&opened, path, nullptr, nullptr) < 0) return 0;
  const Owned<AVFormatContext> format(opened);
  const AVCodecParameters* parameters = format->streams[0]->codecpar;
  const auto codec = own(avcodec_alloc_context3(avcodec_find_decoder(parameters->codec_id)));
  avcodec_parameters_to_context(codec.get(), parameters);
  if (avcodec_open2(codec.get(), nullptr, nullptr) < 0) return 0;

  const auto packet = own(av_packet_alloc());
  const auto frame = own(av_frame_alloc());
  std::int64_t samples = 0;
  for (; av_read_frame(format.get(), packet.get()) >= 0; av_packet_unref(packet.get())) {
    avcodec_send_packet(codec.get(), packet.get());
    while (avcodec_receive_frame(codec.get(), frame.get()) >= 0) samples += frame->nb_samples;
  }
  return samples;
}

}  // namespace
}  // namespace akin

int main(int count, char** arguments) {
  av_log_set_level(AV_LOG_ERROR);
  for (const char* path : std::span(arguments, count).subspan(1)) {
    if (akin::count_samples(path) == 0) {
      std::fprintf(stderr, "cannot decode %s\n", path);
      return 1;
    }
  }
}
