#include "common/decode/container_faults.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <string>

#include "common/core/text.h"

namespace akin {
namespace {

/// The headers fit in this many pages unless they hold a picture of over 4 MB.
constexpr int max_header_pages = 64;

/// Taggers that do not know each other's tags add theirs after them.
constexpr int max_trailing_tags = 8;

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

std::uint32_t little_endian_at(const std::string& bytes, std::size_t offset) {
  std::uint32_t value = 0;
  std::memcpy(&value, &bytes[offset], sizeof value);
  return value;
}

/// The size of the tag that ends at `end`, or 0 if none does.
std::int64_t size_of_tag_before(const Input& input, std::int64_t end) {
  constexpr std::int64_t id3v1_bytes = 128;
  constexpr std::int64_t ape_edge_bytes = 32;  // Of its footer, and of its header if it has one.
  constexpr std::int64_t lyrics3_footer_bytes = 15;
  if (end <= id3v1_bytes) return 0;
  const std::string tail = read_at(input, end - id3v1_bytes, id3v1_bytes);
  if (const std::string footer = tail.substr(id3v1_bytes - ape_edge_bytes);
      footer.starts_with("APETAGEX")) {
    const bool has_header = little_endian_at(footer, 20) >> 31 != 0;
    return little_endian_at(footer, 12) + (has_header ? ape_edge_bytes : 0);
  }
  if (tail.ends_with("LYRICS200")) {
    return lyrics3_footer_bytes +
           parse_number<unsigned>(tail.substr(id3v1_bytes - lyrics3_footer_bytes, 6)).value_or(0);
  }
  return tail.starts_with("TAG") ? id3v1_bytes : 0;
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

Input without_trailing_tags(const Input& input) {
  std::int64_t end = input.size;
  for (int tags = 0; tags < max_trailing_tags; ++tags) {
    const std::int64_t size = size_of_tag_before(input, end);
    if (size == 0 || size >= end) break;
    end -= size;
  }
  return without(input, end, input.size - end);
}

bool wav_samples_continue(const Input& input, std::int64_t data_end) {
  const std::int64_t rest = input.size - data_end;
  if (rest <= max_wav_trailer_bytes) return false;
  // What may follow is a tag, or a chunk: four letters and a size. Not every writer pads to it.
  const auto starts_chunk = [&](std::int64_t offset) {
    const std::string next = read_at(input, offset, 8);
    const std::uint32_t size = little_endian_at(next, 4);
    const auto is_printable = [](char c) { return c >= ' ' && c <= '~'; };
    return next.starts_with("ID3") ||
           (size <= rest && std::all_of(next.begin(), next.begin() + 4, is_printable));
  };
  return !starts_chunk(data_end) && !starts_chunk(data_end + 1);
}

}  // namespace akin
