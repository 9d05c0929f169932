// A library that tests preload into the real program, to make its calls fail. FAULT names how:
//
//   read-error, crash, change   on reading past the start of a file whose path has FAULT_AT in it
//   decoding                    the process dies if it decodes any audio
//   network                     every folder is on NFS
//   kill                        SIGKILL before write number FAULT_AT
//   torn                        SIGKILL once half of that write has been made
//   write-error                 that write fails, with half of it made
//   full                        that write and all later ones fail, as on a full disk
//
// Writes are counted among those to regular files, syncs too, but not to the standard streams.

#include <dlfcn.h>
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <string>

namespace {

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool is_fault(const char* name) { return variable("FAULT") == name; }

template <typename Result, typename... Arguments>
Result call_next(const char* name, Arguments... arguments) {
  return reinterpret_cast<Result (*)(Arguments...)>(::dlsym(RTLD_NEXT, name))(arguments...);
}

bool is_chosen(int file) {
  std::error_code closed;
  const std::string path =
      std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(file), closed);
  return path.find(variable("FAULT_AT")) != std::string::npos;
}

/// Makes a write of `size` bytes by calling `write` with a size, unless it is to go wrong.
template <typename Write>
ssize_t counted_write(int file, size_t size, const Write& write) {
  static std::atomic<int> writes = 0;
  struct stat status{};
  // Lock files and SQLite's shared memory are written a few bytes at a time, and hold no data.
  const bool is_counted = file > STDERR_FILENO && (size == 0 || size > 4) &&
                          ::fstat(file, &status) == 0 && S_ISREG(status.st_mode);
  const int number = is_counted ? ++writes : 0;
  const int chosen = std::atoi(variable("FAULT_AT").c_str());
  if (number > 0 && number >= chosen && is_fault("full")) {
    errno = ENOSPC;
    return -1;
  }
  if (number == 0 || number != chosen) return write(size);

  if (!is_fault("kill")) write(size / 2);
  if (!is_fault("write-error")) std::raise(SIGKILL);
  errno = EIO;
  return -1;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

ssize_t pread(int file, void* out, size_t size, off_t offset) {
  if (offset > 0 && is_chosen(file)) {
    if (is_fault("crash")) std::raise(SIGKILL);
    if (is_fault("change")) ::futimens(file, nullptr);
    if (is_fault("read-error")) {
      errno = EIO;
      return -1;
    }
  }
  return call_next<ssize_t>("pread", file, out, size, offset);
}

int avcodec_send_packet(void* codec, const void* packet) {
  if (is_fault("decoding")) std::raise(SIGKILL);
  return call_next<int>("avcodec_send_packet", codec, packet);
}

int statfs(const char* path, struct statfs* system) noexcept {
  const int result = call_next<int>("statfs", path, system);
  if (is_fault("network")) system->f_type = NFS_SUPER_MAGIC;
  return result;
}

ssize_t pwrite64(int file, const void* bytes, size_t size, off64_t offset) {
  return counted_write(file, size, [&](size_t part) {
    return call_next<ssize_t>("pwrite64", file, bytes, part, offset);
  });
}

ssize_t write(int file, const void* bytes, size_t size) {
  return counted_write(file, size,
                       [&](size_t part) { return call_next<ssize_t>("write", file, bytes, part); });
}

int fsync(int file) {
  return counted_write(file, 0, [&](size_t) { return call_next<int>("fsync", file); });
}

int fdatasync(int file) {
  return counted_write(file, 0, [&](size_t) { return call_next<int>("fdatasync", file); });
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
