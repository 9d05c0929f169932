#pragma once

#include <filesystem>
#include <utility>

namespace akin {

/// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}

  /// Opens `path` with open(2)'s `flags`, closed on exec. Throws `not_found` or `unavailable`.
  Descriptor(const std::filesystem::path& path, int flags);

  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int number() const { return number_; }

 private:
  int number_;
};

/// Returns once a file, or a folder's list of names, is on disk. Throws `unavailable`.
void sync_to_disk(const std::filesystem::path& path);

/// When run by root, gives a file to whoever owns its folder, who could not use it otherwise.
void give_to_folder_owner(const std::filesystem::path& path);

}  // namespace akin
