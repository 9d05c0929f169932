#pragma once

#include <filesystem>

namespace akin {

/// A server's PEM files.
struct TlsFiles {
  std::filesystem::path certificate;  ///< With its chain.
  std::filesystem::path key;
};

}  // namespace akin
