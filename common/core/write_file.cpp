#include "common/core/write_file.h"

#include <fstream>

#include "common/core/error.h"

namespace akin {

void write_to_file(const std::filesystem::path& path,
                   const std::function<void(std::ostream&)>& write) {
  std::ofstream file(path, std::ios::binary);
  if (file) write(file);
  if (!file.flush()) throw_errno("cannot write " + path.string());
}

}  // namespace akin
