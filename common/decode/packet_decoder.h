#pragma once

#include <functional>
#include <utility>

#include "common/decode/demuxer.h"

namespace akin {

/// Codecs that start in mid-stream need this long to give the right samples.
constexpr double settling_seconds = 0.5;

/// Decodes a demuxer's packets to frames, passing over those that are damaged.
class PacketDecoder {
 public:
  /// A frame is valid only during the call.
  using FrameSink = std::function<void(const AVFrame&)>;

  PacketDecoder(const Demuxer& demuxer, FrameSink sink)
      : demuxer_(demuxer), sink_(std::move(sink)) {}

  /// Throws `bad_audio` if FFmpeg lacks the codec.
  void push(const AVPacket& packet);

  /// Sends on the frames that the codec still holds.
  void finish();

  bool damaged() const { return damaged_; }

 private:
  void open_codec();
  void drain();

  const Demuxer& demuxer_;
  FrameSink sink_;
  Owned<AVCodecContext> codec_;
  Owned<AVFrame> frame_ = own(av_frame_alloc());
  bool damaged_ = false;
};

}  // namespace akin
