#include "server/calls/track_audio.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>
#include <optional>

#include "common/audio/audio_info.h"
#include "common/workers/worker_pool.h"

namespace akin {
namespace {

constexpr std::uint32_t bytes_per_second = stereo_rate_hz * stereo_pair_bytes;

/// Short enough to start at once, and long enough that opening the file again costs little.
constexpr std::int64_t piece_seconds = 15;
constexpr std::int64_t piece_bytes = piece_seconds * bytes_per_second;

/// Some formats keep time only to a millisecond, so a piece fades into the next, or it would click.
constexpr double overlap_seconds = 0.02;
constexpr std::int64_t overlap_bytes = overlap_seconds * bytes_per_second;

struct WavHeader {
  std::array<char, 4> riff{'R', 'I', 'F', 'F'};
  std::uint32_t riff_bytes = 0;
  std::array<char, 8> wave_format{'W', 'A', 'V', 'E', 'f', 'm', 't', ' '};
  std::uint32_t format_bytes = 16;
  std::uint16_t integer_coding = 1;
  std::uint16_t channels = 2;
  std::uint32_t rate_hz = stereo_rate_hz;
  std::uint32_t byte_rate = bytes_per_second;
  std::uint16_t pair_bytes = stereo_pair_bytes;
  std::uint16_t sample_bits = 16;
  std::array<char, 4> data{'d', 'a', 't', 'a'};
  std::uint32_t data_bytes = 0;
};
constexpr std::int64_t header_bytes = sizeof(WavHeader);

/// Past 6.7 hours the sizes do not fit, and all ones tells a player to read to the end.
WavHeader header_for(std::int64_t file_bytes) {
  const auto fitted = [](std::int64_t bytes) -> std::uint32_t {
    return std::min<std::int64_t>(bytes, std::numeric_limits<std::uint32_t>::max());
  };
  return {.riff_bytes = fitted(file_bytes - 8), .data_bytes = fitted(file_bytes - header_bytes)};
}

/// Turns the start of `next` into a gradual change from `overlap`, the end of the piece before it.
void fade_from(ByteView overlap, Bytes& next) {
  for (std::size_t at = 0; at < overlap.size(); at += sizeof(std::int16_t)) {
    std::int16_t from = 0;
    std::int16_t to = 0;
    std::memcpy(&from, &overlap[at], sizeof from);
    std::memcpy(&to, &next[at], sizeof to);
    const std::int16_t mixed = std::lrint(std::lerp(from, to, 1.0 * at / overlap.size()));
    std::memcpy(&next[at], &mixed, sizeof mixed);
  }
}

class WavReader {
 public:
  WavReader(const Track& track, WorkerPool& workers)
      : path_(track.path),
        start_seconds_(track.start_seconds),
        size_(header_bytes +
              std::llround(track.duration_seconds * stereo_rate_hz) * stereo_pair_bytes),
        workers_(workers) {}

  std::int64_t size() const { return size_; }

  std::size_t operator()(std::int64_t offset, std::span<std::byte> out) {
    if (offset >= size_) return 0;
    out = out.first(std::min<std::int64_t>(out.size(), size_ - offset));
    if (offset < header_bytes) {
      const WavHeader header = header_for(size_);
      return memory_input(std::as_bytes(std::span(&header, 1))).read(offset, out);
    }
    const auto [number, within] = std::div(offset - header_bytes, piece_bytes);
    if (number != piece_number_) decode_piece(number);
    return memory_input(ByteView(piece_).first(piece_bytes)).read(within, out);
  }

 private:
  void decode_piece(std::int64_t number) {
    const Excerpt excerpt{start_seconds_ + number * piece_seconds, piece_seconds + overlap_seconds};
    Bytes piece = workers_.run(
        {.audio = path_, .settings = {.excerpt = excerpt}, .product = Product::stereo});
    piece.resize(piece_bytes + overlap_bytes);
    if (piece_number_ == number - 1) fade_from(ByteView(piece_).subspan(piece_bytes), piece);
    piece_ = std::move(piece);
    piece_number_ = number;
  }

  std::filesystem::path path_;
  double start_seconds_;
  std::int64_t size_;
  WorkerPool& workers_;

  std::optional<std::int64_t> piece_number_;
  Bytes piece_;
};

}  // namespace

void check_has_audio(const Track& track) {
  std::error_code unreadable;
  if (track.is_upload || !std::filesystem::is_regular_file(track.path, unreadable)) {
    throw Error(Error::Kind::not_found, "the server does not have this track's audio");
  }
}

Input wav_of(const Track& track, WorkerPool& workers) {
  const WavReader reader(track, workers);
  return {reader.size(), reader, ".wav"};
}

}  // namespace akin
