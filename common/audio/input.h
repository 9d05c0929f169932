#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>

#include "common/core/blocks.h"

namespace akin {

/// The bytes of an audio file, wherever they are. The decoder reads nothing else.
struct Input {
  std::int64_t size = 0;

  /// Copies bytes from `offset` on, and returns how many: none only at the end. May throw.
  std::function<std::size_t(std::int64_t offset, std::span<std::byte> out)> read;

  /// As in ".mp3", or empty. Only a hint: the content decides the format.
  std::string extension;
};

/// Opens a regular file. Throws `not_found`, or `unavailable`, as do its reads if they fail.
Input file_input(const std::filesystem::path& path);

/// Throws `unavailable` if the input ends early, as a file that shrinks does.
std::string read_all(const Input& input);

/// Reads from `bytes`, which must outlive the input.
Input memory_input(ByteView bytes);

}  // namespace akin
