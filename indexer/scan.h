#pragma once

#include <compare>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/catalog/files.h"

namespace akin {

/// The same for every path to one file.
struct FileIdentity {
  std::uint64_t device = 0;
  std::uint64_t inode = 0;
  auto operator<=>(const FileIdentity&) const = default;
};

struct FoundFile {
  std::string path;
  FileIdentity identity;
  FileStamp stamp;
};

struct Scan {
  std::vector<FoundFile> files;  ///< Those that may be audio, each once, in order of path.
  std::map<std::string, std::size_t> passed_over;  ///< The rest, counted by extension.
  std::vector<SkippedFile> unreadable;
};

/// The form in which a catalogue keeps a path: absolute, with links to folders resolved.
std::filesystem::path stored_path(const std::filesystem::path& path);

/// Nothing unless `path` leads to a regular file.
std::optional<FoundFile> find_file(const std::filesystem::path& path);

/// Lists the files in and under `roots`, following links. Throws `not_found` for a missing root.
Scan scan(std::span<const std::filesystem::path> roots);

}  // namespace akin
