#pragma once

#include <cstdint>
#include <exception>
#include <optional>

#include "common/audio/decoder.h"
#include "common/audio/ffmpeg.h"

struct XXH3_state_s;

namespace akin {

/// Reads a container: its tags, and the compressed packets of its main audio stream.
class Demuxer {
 public:
  struct Packet {
    Owned<AVPacket> data;
    double start_seconds;
  };

  /// `input` must outlive the demuxer. Throws `bad_audio` unless it holds an audio stream.
  explicit Demuxer(const Input& input);
  Demuxer(const Demuxer&) = delete;
  Demuxer& operator=(const Demuxer&) = delete;

  /// The next packet, or nothing at the end.
  std::optional<Packet> next();

  /// Some containers settle on the codec only once a packet has been read.
  const AVStream& stream() const { return *stream_; }

  Tags tags() const;

  // These describe the packets read so far.
  double end_seconds() const { return end_seconds_; }
  std::int64_t packet_bytes() const { return packet_bytes_; }
  std::uint64_t hash() const;
  bool damaged() const { return damaged_; }

  /// The length that the header promises, or 0 if it makes no promise.
  double promised_seconds() const { return promised_seconds_; }

 private:
  struct FreeHash {
    void operator()(XXH3_state_s* state) const;
  };

  static int read_input(void* demuxer, std::uint8_t* buffer, int size);
  static std::int64_t seek_input(void* demuxer, std::int64_t offset, int whence);
  void open_container();
  void choose_stream();
  void rethrow_read_failure() const;

  const Input& input_;
  std::int64_t position_ = 0;
  std::exception_ptr read_failure_;  // Exceptions cannot pass through FFmpeg's C frames.

  Owned<AVIOContext> io_;
  Owned<AVFormatContext> format_;
  AVStream* stream_ = nullptr;

  std::unique_ptr<XXH3_state_s, FreeHash> hash_;
  double promised_seconds_ = 0;
  double start_seconds_ = 0;  // Of the last packet.
  double end_seconds_ = 0;
  std::int64_t last_timestamp_ = AV_NOPTS_VALUE;
  std::int64_t packet_bytes_ = 0;
  bool damaged_ = false;
};

}  // namespace akin
