#include "indexer/scan/small_file.h"

#include "common/audio/input.h"
#include "common/core/error.h"
#include "common/core/text.h"

namespace akin {

std::string read_small_file(const std::filesystem::path& path, std::size_t max_bytes) {
  const Input input = file_input(path);
  if (static_cast<std::size_t>(input.size) > max_bytes) {
    throw Error(Error::Kind::too_large, "it is over " + std::to_string(max_bytes >> 10) + " KiB");
  }
  return from_utf16_if_marked(read_all(input));
}

}  // namespace akin
