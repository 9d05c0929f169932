#include "common/core/descriptor.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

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

}  // namespace akin
