#include "common/core/descriptor.h"

#include <fcntl.h>
#include <unistd.h>

#include "common/core/error.h"

namespace akin {

Descriptor::Descriptor(const std::filesystem::path& path, int flags)
    : number_(::open(path.c_str(), flags | O_CLOEXEC, 0666)) {
  if (number_ < 0) throw_errno("cannot open " + path.string());
}

Descriptor::~Descriptor() {
  if (number_ >= 0) ::close(number_);
}

}  // namespace akin
