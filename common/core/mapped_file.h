#pragma once

#include <filesystem>

#include "common/core/blocks.h"
#include "common/core/descriptor.h"

namespace akin {

/// A whole file, mapped read-only. It stays readable after the file is deleted or replaced.
class MappedFile {
 public:
  /// Throws `not_found` or `unavailable`, and `invalid_argument` for a folder or a pipe.
  explicit MappedFile(const std::filesystem::path& path);
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile();

  /// Aligned to a page.
  ByteView bytes() const { return bytes_; }

  const Descriptor& descriptor() const { return file_; }

 private:
  Descriptor file_;
  ByteView bytes_;
};

/// Throws as `MappedFile` does.
std::string read_whole_file(const std::filesystem::path& path);

}  // namespace akin
