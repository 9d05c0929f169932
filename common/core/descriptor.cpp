#include "common/core/descriptor.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

#include <sys/stat.h>
#include "common/core/error.h"

namespace akin {

Descriptor::Descriptor(const std::filesystem::path& path, int flags)
    : number_(::open(path.c_str(), flags | O_CLOEXEC, 0666)) {
  if (number_ < 0) throw_errno("cannot open " + path.string());
}

Descriptor::~Descriptor() {
  if (number_ >= 0) ::close(number_);
}

void sync_to_disk(const std::filesystem::path& path) {
  // Some network file systems answer EINVAL for a folder.
  if (::fsync(Descriptor(path, O_RDONLY).number()) != 0 && errno != EINVAL) {
    throw_errno("cannot write " + path.string());
  }
}

void give_to_folder_owner(const std::filesystem::path& path) {
  struct stat folder{};
  if (::geteuid() != 0 || ::stat(path.parent_path().c_str(), &folder) != 0) return;
  // A root that may not do this, as in some containers, can still use the file itself.
  [[maybe_unused]] const int failed = ::lchown(path.c_str(), folder.st_uid, folder.st_gid);
}

}  // namespace akin
