#include "common/decode/stereo.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "common/decode/packet_decoder.h"
#include "common/decode/sample_converter.h"

namespace akin {
namespace {

/// Reading this far costs little, and a seek so near the start may land before the first sound.
constexpr double least_seek_seconds = 5;

/// The resampler runs for this long before the excerpt, so that its filter is full.
constexpr double lead_seconds = 0.05;

/// Up to 7.1, FFmpeg knows where the channels are.
constexpr int max_placed_channels = 8;

double seconds_in(const AVFrame& frame) { return 1.0 * frame.nb_samples / frame.sample_rate; }

Owned<SwrContext> make_stereo_converter(const SampleForm& from) {
  std::vector<double> evenly;
  if ((from.channels == 1 || from.channels > max_placed_channels) &&
      from.channels <= max_channels) {
    evenly.assign(std::size_t{2} * from.channels, 1.0 / from.channels);
  }
  return make_converter(from, {2, AV_SAMPLE_FMT_S16, stereo_rate_hz}, evenly);
}

/// Fills an excerpt with the frames that fall in it. The first is placed by its time, and the rest
/// follow it, since times are rounded in some formats.
class StereoExcerpt {
 public:
  explicit StereoExcerpt(const Excerpt& excerpt)
      : start_seconds_(excerpt.start_seconds),
        size_(std::llround(excerpt.length_seconds * stereo_rate_hz)),
        pairs_(size_ * stereo_pair_bytes) {}

  void push(const AVFrame& frame, double seconds) {
    if (!position_) {
      if (seconds + seconds_in(frame) < start_seconds_ - lead_seconds) return;
      position_ = std::llround((seconds - start_seconds_) * stereo_rate_hz);
    }
    const SampleForm form{frame.ch_layout.nb_channels, frame.format, frame.sample_rate};
    if (!converter_ || form != form_) converter_ = make_stereo_converter(form);
    form_ = form;

    const int room = std::max(swr_get_out_samples(converter_.get(), frame.nb_samples), 1);
    Bytes converted(room * stereo_pair_bytes);
    auto* out = reinterpret_cast<std::uint8_t*>(converted.data());
    const auto** in = const_cast<const std::uint8_t**>(frame.extended_data);
    const int count = swr_convert(converter_.get(), &out, room, in, frame.nb_samples);
    for (int i = 0; i < count; ++i, ++*position_) {
      if (*position_ < 0 || *position_ >= size_) continue;
      std::copy_n(&converted[i * stereo_pair_bytes], stereo_pair_bytes,
                  &pairs_[*position_ * stereo_pair_bytes]);
    }
  }

  bool is_full() const { return position_ >= size_; }
  Bytes finish() && { return std::move(pairs_); }

 private:
  double start_seconds_;
  std::int64_t size_;
  Bytes pairs_;
  std::optional<std::int64_t> position_;  // Of the next pair: negative before the excerpt.
  Owned<SwrContext> converter_;
  SampleForm form_{};  // Of the frames that the converter takes.
};

}  // namespace

Bytes decode_stereo(const Input& input, const Excerpt& excerpt) {
  Demuxer demuxer(input);
  std::optional<Demuxer::Packet> packet = demuxer.next();
  const double from_seconds = excerpt.start_seconds - settling_seconds;
  if (packet && from_seconds > least_seek_seconds) {
    demuxer.skip_towards(from_seconds);
    packet = demuxer.next();
  }

  const double tick_seconds = av_q2d(demuxer.stream().time_base);
  StereoExcerpt recording(excerpt);
  double seconds = 0;
  PacketDecoder decoder(demuxer, [&](const AVFrame& frame) {
    if (frame.pts != AV_NOPTS_VALUE) seconds = frame.pts * tick_seconds;
    recording.push(frame, seconds);
    seconds += seconds_in(frame);  // Of a packet's frames, only the first may have a time.
  });
  for (; packet && !recording.is_full(); packet = demuxer.next()) {
    if (demuxer.end_seconds() < from_seconds - least_seek_seconds) continue;
    packet->data->pts = std::llround(packet->start_seconds / tick_seconds);
    decoder.push(*packet->data);
  }
  decoder.finish();
  return std::move(recording).finish();
}

}  // namespace akin
