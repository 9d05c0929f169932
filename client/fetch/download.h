#pragma once

#include <cstddef>
#include <string>

namespace akin {

/// A file whose content is known beforehand.
struct Download {
  std::string url;
  std::size_t size;
  std::string sha256;  ///< In hexadecimal.
};

/// Its bytes, with a progress bar. The usual proxy variables apply. Throws `unavailable` if they
/// cannot be had, and `corrupt` if they are not the expected ones.
std::string download(const Download& file);

/// One file from a ZIP archive. Throws `corrupt`.
std::string unzip(const std::string& archive, const std::string& name);

}  // namespace akin
