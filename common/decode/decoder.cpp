#include "common/decode/decoder.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <format>
#include <utility>

#include "common/core/error.h"
#include "common/decode/demuxer.h"
#include "common/decode/mono_converter.h"
#include "common/decode/packet_decoder.h"

namespace akin {
namespace {

/// Encoder padding explains a smaller shortfall from the header's length; truncation, a larger.
constexpr double tolerated_shortfall_seconds = 1;

constexpr double max_duration_seconds = max_duration_hours * 3600.0;

void check_duration(double seconds) {
  if (seconds > max_duration_seconds) {
    throw Error(Error::Kind::bad_audio,
                std::format("the audio is longer than the limit of {} hours", max_duration_hours));
  }
}

/// Decodes packets to the analysis signal.
class SignalDecoder {
 public:
  SignalDecoder(const Demuxer& demuxer, SampleSink sink, OriginalSink original)
      : packets_(demuxer, [this](const AVFrame& frame) { convert(frame); }),
        sink_(std::move(sink)),
        original_(std::move(original)) {}

  void push(const AVPacket& packet) { packets_.push(packet); }

  /// Throws `bad_audio` if no packet gave any sound.
  void finish() {
    packets_.finish();
    if (seconds_ == 0) throw Error(Error::Kind::bad_audio, "none of the file decodes as audio");
    converter_->finish();
  }

  double seconds() const { return seconds_; }
  bool damaged() const { return packets_.damaged(); }

 private:
  void convert(const AVFrame& frame) {
    if (!converter_ || !converter_->accepts(frame)) {
      if (converter_) converter_->finish();
      converter_.emplace(frame, sink_);
    }
    seconds_ += static_cast<double>(frame.nb_samples) / frame.sample_rate;
    check_duration(seconds_);
    const std::span<const float> mono = converter_->push(frame);
    if (original_) original_(mono, frame.sample_rate);
  }

  PacketDecoder packets_;
  SampleSink sink_;
  OriginalSink original_;
  std::optional<MonoConverter> converter_;
  double seconds_ = 0;
};

/// What decoding shows that the packets alone do not.
struct Decoded {
  double duration_seconds = 0;
  double start_seconds = 0;
  bool damaged = false;
};

/// If the file's header or its head suggests that it is past the limit, counts its packets, so that
/// it is refused before hours of it have been decoded.
void check_duration_early(const Input& input, const Demuxer& demuxer) {
  const double projected = demuxer.end_seconds() * input.size / demuxer.packet_bytes();
  if (std::max(projected, demuxer.promised_seconds()) > max_duration_seconds) {
    check_duration(summarise(input, Extent::whole).duration_seconds);
  }
}

Decoded decode_whole(const Input& input, Demuxer& demuxer, const SampleSink& sink,
                     const OriginalSink& original) {
  SignalDecoder decoder(demuxer, sink, original);
  bool checked = false;
  while (const auto packet = demuxer.next()) {
    if (demuxer.has_head() && !std::exchange(checked, true)) check_duration_early(input, demuxer);
    decoder.push(*packet->data);
  }
  decoder.finish();
  return {.duration_seconds = decoder.seconds(), .damaged = decoder.damaged()};
}

/// Reads to the end, and returns the packets that cover the excerpt. Only the end shows whether
/// it has to slide back, so a window of packets rolls along, with no seeking or decoding.
std::deque<Demuxer::Packet> read_excerpt(Demuxer& demuxer, const Excerpt& excerpt) {
  std::deque<Demuxer::Packet> window;
  while (auto packet = demuxer.next()) {
    check_duration(demuxer.end_seconds());
    const double start = packet->start_seconds;
    if (start > excerpt.start_seconds + excerpt.length_seconds + settling_seconds) continue;
    window.push_back(std::move(*packet));
    const double needed_from = std::min(excerpt.start_seconds, start - excerpt.length_seconds);
    while (window.size() > 1 && window[1].start_seconds < needed_from - settling_seconds) {
      window.pop_front();
    }
  }
  return window;
}

Decoded decode_excerpt(Demuxer& demuxer, const Excerpt& excerpt, const SampleSink& sink,
                       const OriginalSink& original) {
  const std::deque<Demuxer::Packet> window = read_excerpt(demuxer, excerpt);
  const double start = excerpt.start_within(demuxer.end_seconds());
  const auto to_samples = [](double seconds) -> std::size_t {
    return std::llround(std::max(seconds, 0.0) * sample_rate_hz);
  };
  std::size_t unwanted = window.empty() ? 0 : to_samples(start - window.front().start_seconds);
  std::size_t wanted = to_samples(excerpt.length_seconds);
  SignalDecoder decoder(
      demuxer,
      [&](std::span<const float> samples) {
        const std::size_t skipped = std::min(unwanted, samples.size());
        const std::size_t taken = std::min(wanted, samples.size() - skipped);
        unwanted -= skipped;
        wanted -= taken;
        if (taken > 0) sink(samples.subspan(skipped, taken));
      },
      original);
  for (const Demuxer::Packet& packet : window) decoder.push(*packet.data);
  decoder.finish();
  return {.duration_seconds = std::max(demuxer.end_seconds(), decoder.seconds()),
          .start_seconds = start,
          .damaged = decoder.damaged()};
}

}  // namespace

AudioSummary summarise(const Input& input, Extent extent) {
  Demuxer demuxer(input);
  while ((extent == Extent::whole || !demuxer.has_head()) && demuxer.next()) continue;
  return demuxer.summary();
}

Bytes read_picture(const Input& input) { return {std::from_range, Demuxer(input).picture()}; }

AudioInfo decode(const Input& input, const std::optional<Excerpt>& excerpt, const SampleSink& sink,
                 const OriginalSink& original) {
  Demuxer demuxer(input);
  const Decoded decoded = excerpt ? decode_excerpt(demuxer, *excerpt, sink, original)
                                  : decode_whole(input, demuxer, sink, original);
  AudioInfo info{demuxer.summary()};
  info.duration_seconds = decoded.duration_seconds;
  info.codec = avcodec_get_name(demuxer.stream().codecpar->codec_id);
  info.bit_rate = std::llround(8 * demuxer.packet_bytes() / info.duration_seconds);
  info.start_seconds = decoded.start_seconds;
  info.damaged = decoded.damaged || demuxer.damaged() ||
                 demuxer.promised_seconds() > info.duration_seconds + tolerated_shortfall_seconds;
  return info;
}

}  // namespace akin
