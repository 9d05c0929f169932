#include "common/catalog/database_files.h"

#include <sys/stat.h>

namespace akin {
namespace {

DatabaseFiles::File look_at(const std::string& path) {
  struct stat file{};
  if (::stat(path.c_str(), &file) != 0) return {};
  return {file.st_dev, file.st_ino, file.st_size,
          file.st_mtim.tv_sec * 1'000'000'000 + file.st_mtim.tv_nsec};
}

}  // namespace

DatabaseFiles look_at_database(const std::filesystem::path& file) {
  return {look_at(file), look_at(file.native() + "-wal")};
}

bool is_at_rest(const std::filesystem::path& file) {
  const DatabaseFiles::File log = look_at_database(file).log;
  return log.inode == 0 || (log.size == 0 && look_at(file.native() + "-shm").inode == 0);
}

}  // namespace akin
