#include "common/core/mapped_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "common/core/error.h"

namespace akin {

MappedFile::MappedFile(const std::filesystem::path& path) : file_(path, O_RDONLY | O_NONBLOCK) {
  struct stat status{};
  if (::fstat(file_.number(), &status) != 0) throw_errno("cannot read " + path.string());
  if (!S_ISREG(status.st_mode)) {
    throw Error(Error::Kind::invalid_argument, path.string() + " is not a regular file");
  }
  if (status.st_size == 0) return;
  const void* start = ::mmap(nullptr, status.st_size, PROT_READ, MAP_SHARED, file_.number(), 0);
  if (start == MAP_FAILED) throw_errno("cannot read " + path.string());
  bytes_ = ByteView(static_cast<const std::byte*>(start), status.st_size);
}

MappedFile::~MappedFile() {
  if (!bytes_.empty()) ::munmap(const_cast<std::byte*>(bytes_.data()), bytes_.size());
}

std::string read_whole_file(const std::filesystem::path& path) {
  const MappedFile file(path);
  return std::string(as_text(file.bytes()));
}

}  // namespace akin
