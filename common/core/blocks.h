#pragma once

#include <cstddef>
#include <cstring>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

// Named blocks: the one binary container behind fingerprints, models and worker messages. A reader
// ignores names that it does not know, so a later release can add a block. See docs/formats.md.

namespace akin {

using Bytes = std::vector<std::byte>;
using ByteView = std::span<const std::byte>;

inline std::string_view as_text(ByteView bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

template <typename T>
concept Plain = std::is_trivially_copyable_v<T>;

class BlockWriter {
 public:
  /// Adds an array of numbers, a string, or bytes such as a nested container.
  template <std::ranges::contiguous_range Range>
    requires Plain<std::ranges::range_value_t<Range>>
  void add(std::string_view name, const Range& values) {
    add_bytes(name, std::as_bytes(std::span(values)));
  }

  template <Plain T>
  void add_value(std::string_view name, const T& value) {
    add(name, std::span(&value, 1));
  }

  Bytes finish() && { return std::move(bytes_); }

 private:
  void add_bytes(std::string_view name, ByteView data);

  Bytes bytes_;
};

/// Reads a container in place: `bytes` must outlive the reader. Every call throws `corrupt` when
/// the bytes are malformed, or the block is missing or has an impossible size.
class BlockReader {
 public:
  struct Block {
    std::string_view name;
    ByteView data;
  };

  explicit BlockReader(ByteView bytes);

  /// In the order written.
  std::span<const Block> blocks() const { return blocks_; }

  bool contains(std::string_view name) const;
  ByteView bytes(std::string_view name) const;
  std::string text(std::string_view name) const;

  /// A copy of an array whose length is a multiple of `row_size`.
  template <Plain T>
  std::vector<T> array(std::string_view name, std::size_t row_size = 1) const {
    const ByteView data = bytes(name);
    require(row_size > 0 && data.size() % (sizeof(T) * row_size) == 0, name);
    std::vector<T> values(data.size() / sizeof(T));
    if (!data.empty()) std::memcpy(values.data(), data.data(), data.size());
    return values;
  }

  template <Plain T>
  T value(std::string_view name) const {
    const ByteView data = bytes(name);
    require(data.size() == sizeof(T), name);
    T result;
    std::memcpy(&result, data.data(), sizeof(T));
    return result;
  }

  /// An enumerator from the first up to `last`.
  template <typename Enum>
  Enum enumerator(std::string_view name, Enum last) const {
    const Enum result = value<Enum>(name);
    require(result >= Enum{} && result <= last, name);
    return result;
  }

  /// For a caller's own checks on block `name`: throws `corrupt` unless `valid`.
  static void require(bool valid, std::string_view name);

 private:
  std::vector<Block> blocks_;
};

}  // namespace akin
