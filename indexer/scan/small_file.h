#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

namespace akin {

/// The whole of a file that lies among the music, where it may shrink or be a pipe, and so is not
/// mapped. Marked UTF-16 becomes UTF-8. Throws as `file_input` does, and `too_large` past
/// `max_bytes`.
std::string read_small_file(const std::filesystem::path& path, std::size_t max_bytes);

}  // namespace akin
