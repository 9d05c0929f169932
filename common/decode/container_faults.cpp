#include "common/decode/container_faults.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <string>

namespace akin {
namespace {

/// The headers fit in this many pages unless they hold a picture of over 4 MB.
constexpr int max_header_pages = 64;

/// Less than this after a WAV file's samples is padding or a tag, whatever it looks like.
constexpr std::int64_t max_wav_trailer_bytes = 4096;

/// Padded with zeros past the end.
std::string read_at(const Input& input, std::int64_t offset, std::size_t count) {
  std::string bytes(count, '\0');
  input.read(offset, std::as_writable_bytes(std::span(bytes)));
  return bytes;
}

Input without(const Input& input, std::int64_t start, std::int64_t count) {
  const auto read = [=](std::int64_t offset, std::span<std::byte> out) {
    if (offset >= start) return input.read(offset + count, out);
    return input.read(offset, out.first(std::min<std::size_t>(out.size(), start - offset)));
  };
  return {input.size - count, read, input.extension};
}

}  // namespace

// RFC 3533: a page is a header that ends with a count of segments, their sizes, then their bytes.
std::optional<Input> without_repeated_vorbis_headers(const Input& input) {
  constexpr std::size_t header_bytes = 27;
  std::int64_t start = 0;
  for (int page = 0; page < max_header_pages; ++page) {
    const std::string header = read_at(input, start, header_bytes);
    if (!header.starts_with("OggS")) break;
    const std::string sizes = read_at(input, start + header_bytes, std::uint8_t(header.back()));
    const std::int64_t body = start + header_bytes + sizes.size();
    const std::int64_t end = std::accumulate(
        sizes.begin(), sizes.end(), body, [](std::int64_t sum, std::uint8_t n) { return sum + n; });
    if (page > 0 && end < input.size && read_at(input, body, 7) == "\1vorbis") {
      return without(input, start, end - start);
    }
    start = end;
  }
  return std::nullopt;
}

std::optional<Input> without_id3v1(const Input& input) {
  constexpr std::int64_t tag_bytes = 128;
  const std::int64_t start = input.size - tag_bytes;
  if (start <= 0 || read_at(input, start, 3) != "TAG") return std::nullopt;
  return without(input, start, tag_bytes);
}

bool wav_samples_continue(const Input& input, std::int64_t data_end) {
  const std::int64_t rest = input.size - data_end;
  if (rest <= max_wav_trailer_bytes) return false;
  // What may follow is a tag, or a chunk: four letters and a size. Not every writer pads to it.
  const auto starts_chunk = [&](std::int64_t offset) {
    const std::string next = read_at(input, offset, 8);
    std::uint32_t size = 0;
    std::memcpy(&size, &next[4], sizeof size);
    const auto is_printable = [](char c) { return c >= ' ' && c <= '~'; };
    return next.starts_with("ID3") || next == "APETAGEX" ||
           (size <= rest && std::all_of(next.begin(), next.begin() + 4, is_printable));
  };
  return !starts_chunk(data_end) && !starts_chunk(data_end + 1);
}

}  // namespace akin
