#include "common/audio/input.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <memory>

#include "common/core/descriptor.h"
#include "common/core/error.h"

namespace akin {

Input file_input(const std::filesystem::path& path) {
  // Without O_NONBLOCK, opening a named pipe would wait for a writer.
  const auto file = std::make_shared<Descriptor>(path, O_RDONLY | O_NONBLOCK);
  struct stat status{};
  if (::fstat(file->number(), &status) != 0) throw_errno("cannot read the file");
  if (!S_ISREG(status.st_mode)) throw Error(Error::Kind::bad_audio, "not a regular file");
  const auto read = [file](std::int64_t offset, std::span<std::byte> out) -> std::size_t {
    const ssize_t count =
        TEMP_FAILURE_RETRY(::pread(file->number(), out.data(), out.size(), offset));
    if (count < 0) throw_errno("cannot read the file");
    return count;
  };
  return {status.st_size, read, path.extension()};
}

std::string read_all(const Input& input) {
  std::string all(input.size, '\0');
  for (std::size_t done = 0; done < all.size();) {
    const std::size_t count =
        input.read(done, std::as_writable_bytes(std::span(all).subspan(done)));
    if (count == 0)
      throw Error(Error::Kind::unavailable, "the file changed while it was being read");
    done += count;
  }
  return all;
}

Input memory_input(ByteView bytes) {
  const auto read = [bytes](std::int64_t offset, std::span<std::byte> out) {
    const ByteView rest = bytes.subspan(std::min<std::size_t>(offset, bytes.size()));
    const std::size_t count = std::min(rest.size(), out.size());
    std::copy_n(rest.begin(), count, out.begin());
    return count;
  };
  return {static_cast<std::int64_t>(bytes.size()), read, ""};
}

}  // namespace akin
