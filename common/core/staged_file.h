#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>

#include "common/core/blocks.h"

namespace akin {

/// A file that appears whole or not at all. It is written under a name that ends in `.unfinished`,
/// and any earlier file at its path stands until `publish`. Calls throw `unavailable` or
/// `not_found` if they cannot write.
class StagedFile {
 public:
  enum class Writers {
    one,      ///< The name is fixed, so it replaces what a killed run left.
    several,  ///< The name is random, so that they can try the same file at once.
  };

  explicit StagedFile(const std::filesystem::path& path, Writers writers = Writers::one);
  StagedFile(StagedFile&& other) noexcept;
  /// Leaves nothing behind unless the file was published.
  ~StagedFile();

  /// For a library that writes by name.
  const std::filesystem::path& unfinished_path() const { return unfinished_; }
  void write(const std::function<void(std::ostream&)>& fill);

  /// Returns once the file is at its path, and on disk.
  void publish();

 private:
  std::filesystem::path path_;
  std::filesystem::path unfinished_;
};

/// Makes or replaces a file with what `fill` puts in it. The path may also be a device or a pipe.
void write_to_file(const std::filesystem::path& path,
                   const std::function<void(std::ostream&)>& fill);

void write_bytes(std::ostream& file, ByteView bytes);

}  // namespace akin
