#pragma once

#include <cstdint>
#include <exception>
#include <optional>
#include <string_view>

#include "common/decode/decoder.h"
#include "common/decode/ffmpeg.h"
#include "common/decode/tag_blocks.h"

struct XXH3_state_s;

namespace akin {

/// Reads a container: its tags, and the compressed packets of its main audio stream.
class Demuxer {
 public:
  struct Packet {
    Owned<AVPacket> data;
    double start_seconds;
  };

  /// Throws `bad_audio` unless `input` holds an audio stream that is not encrypted.
  explicit Demuxer(Input input);
  Demuxer(const Demuxer&) = delete;
  Demuxer& operator=(const Demuxer&) = delete;

  /// The next packet, or nothing at the end.
  std::optional<Packet> next();

  /// Passes over packets, to one that starts at or before `seconds`, if the container can. At least
  /// one packet must have been read. What describes the packets so far then lacks those.
  void skip_towards(double seconds);

  /// Some containers settle on the codec only once a packet has been read.
  const AVStream& stream() const { return *stream_; }

  // These describe the packets read so far.
  double end_seconds() const { return end_seconds_; }
  std::int64_t packet_bytes() const { return packet_bytes_; }
  AudioSummary summary() const;
  bool has_head() const { return head_hash_.has_value(); }
  bool damaged() const { return damaged_; }

  /// See `read_picture`. It lasts as long as the demuxer.
  ByteView picture() const;

  /// The length that the header promises, or 0 if it makes no promise.
  double promised_seconds() const { return promised_seconds_; }

 private:
  struct FreeHash {
    void operator()(XXH3_state_s* state) const;
  };

  static int read_input(void* demuxer, std::uint8_t* buffer, int size);
  static std::int64_t seek_input(void* demuxer, std::int64_t offset, int whence);
  bool open_container();
  void reopen(std::optional<Input> mended);
  void choose_stream();
  void refuse_encrypted() const;
  void read_past_short_wav_length();
  bool is_format(std::string_view name) const { return format_->iformat->name == name; }
  CueEntries embedded_entries(const TagBlocks& blocks) const;
  void rethrow_read_failure() const;

  Input whole_input_;
  Input input_;  // What FFmpeg is shown of it.
  std::int64_t position_ = 0;
  std::exception_ptr read_failure_;  // Exceptions cannot pass through FFmpeg's C frames.

  Owned<AVIOContext> io_;
  Owned<AVFormatContext> format_;
  AVStream* stream_ = nullptr;

  std::unique_ptr<XXH3_state_s, FreeHash> hash_;
  std::optional<std::uint64_t> head_hash_;
  double promised_seconds_ = 0;
  double start_seconds_ = 0;  // Of the last packet.
  double end_seconds_ = 0;
  std::int64_t last_timestamp_ = AV_NOPTS_VALUE;
  std::int64_t packet_bytes_ = 0;
  bool damaged_ = false;
};

}  // namespace akin
