#pragma once

#include <cstdint>
#include <filesystem>

namespace akin {

/// How a database and its log look on disk at one moment. SQLite keeps using the files that it
/// opened, even once they have been deleted or replaced, so akin looks for itself.
struct DatabaseFiles {
  /// All zero for a file that is absent.
  struct File {
    std::uint64_t device = 0;
    std::uint64_t inode = 0;
    std::int64_t size = 0;
    std::int64_t modified_ns = 0;

    bool operator==(const File&) const = default;
    bool is_same_file(const File& other) const {
      return device == other.device && inode == other.inode;
    }
  };

  File database;
  File log;

  bool operator==(const DatabaseFiles&) const = default;
  /// Whatever has been written to them since.
  bool are_same_files(const DatabaseFiles& other) const {
    return database.is_same_file(other.database) && log.is_same_file(other.log);
  }
};

DatabaseFiles look_at_database(const std::filesystem::path& file);

/// A reader follows writers through the log's index. Where there is none, as in a backup, nobody
/// has the database open, and it can be read as it stands unless the log holds commits.
bool is_at_rest(const std::filesystem::path& file);

}  // namespace akin
