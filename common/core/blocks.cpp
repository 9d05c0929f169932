#include "common/core/blocks.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>

#include "common/core/error.h"

namespace akin {
namespace {

static_assert(std::endian::native == std::endian::little, "stored numbers are little-endian");

/// Precedes each block's name and data.
struct Header {
  std::uint32_t name_size;
  std::uint32_t data_size;
};

}  // namespace

void BlockWriter::add_bytes(std::string_view name, ByteView data) {
  if (data.size() > std::numeric_limits<std::uint32_t>::max()) {
    throw Error(Error::Kind::too_large, "block " + std::string(name) + " is over 4 GiB");
  }
  const Header header{static_cast<std::uint32_t>(name.size()),
                      static_cast<std::uint32_t>(data.size())};
  for (const ByteView piece :
       {ByteView(std::as_bytes(std::span(&header, 1))), std::as_bytes(std::span(name)), data}) {
    bytes_.append_range(piece);
  }
}

BlockReader::BlockReader(ByteView bytes) {
  while (!bytes.empty()) {
    Header header{};
    require(bytes.size() >= sizeof header, "header");
    std::memcpy(&header, bytes.data(), sizeof header);
    bytes = bytes.subspan(sizeof header);
    const std::size_t size = std::size_t{header.name_size} + header.data_size;
    require(size <= bytes.size(), "header");
    blocks_.push_back({as_text(bytes.first(header.name_size)),
                       bytes.subspan(header.name_size, header.data_size)});
    bytes = bytes.subspan(size);
  }
}

bool BlockReader::contains(std::string_view name) const {
  return std::ranges::find(blocks_, name, &Block::name) != blocks_.end();
}

ByteView BlockReader::bytes(std::string_view name) const {
  const auto block = std::ranges::find(blocks_, name, &Block::name);
  require(block != blocks_.end(), name);
  return block->data;
}

std::string BlockReader::text(std::string_view name) const {
  return std::string(as_text(bytes(name)));
}

void BlockReader::require(bool valid, std::string_view name) {
  if (!valid) {
    throw Error(Error::Kind::corrupt,
                "stored data is damaged: '" + std::string(name) + "' is missing or malformed");
  }
}

}  // namespace akin
