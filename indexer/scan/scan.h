#pragma once

#include <compare>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "common/audio/cue_sheet.h"
#include "common/catalog/files.h"

namespace akin {

/// The same for every path to one file.
struct FileIdentity {
  std::uint64_t device = 0;
  std::uint64_t inode = 0;
  auto operator<=>(const FileIdentity&) const = default;  // NOLINT(modernize-use-nullptr)
};

struct FoundFile {
  std::string path;
  FileIdentity identity;
  FileStamp stamp;
  CueEntries entries;          ///< From a cue sheet beside it, if one names it.
  std::string lyrics_path;     ///< Of the lyrics file beside it, if there is one.
  bool named = false;          ///< It was a root, or its cue sheet was.
  bool sheet_unknown = false;  ///< A cue sheet beside it could not be read.
};

struct Scan {
  std::vector<FoundFile> files;  ///< Those that may be audio, each once, in order of path.
  std::map<std::string, std::size_t> passed_over;  ///< The rest, counted by extension.
  std::vector<SkippedFile> problems;               ///< What could not be read or used.
  std::set<std::string> roots;  ///< As stored, with the folders that links led to.
  std::set<std::string> folders_with_excluded_audio;  ///< Each ends in a slash.
  std::set<std::string> mount_points;  ///< The folders that are the top of a file system.
  std::set<std::string> exclusions;    ///< The globs that it was made with.
};

/// The form in which a catalogue keeps a path: absolute, with links to folders resolved.
std::filesystem::path stored_path(const std::filesystem::path& path);

/// Nothing unless `path` leads to a regular file.
std::optional<FoundFile> find_file(const std::filesystem::path& path);

/// Whether it is certain that there is no such file, as it is not if its folder cannot be read.
bool is_gone(const std::filesystem::path& path);

/// Lists the files in and under `roots`, following links, and passing over what `exclusions` match
/// (see `is_excluded`). Throws `not_found` for a missing root.
Scan scan(std::span<const std::filesystem::path> roots, const std::set<std::string>& exclusions);

}  // namespace akin
