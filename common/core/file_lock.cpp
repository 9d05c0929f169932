#include "common/core/file_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <chrono>
#include <format>
#include <thread>

#include "common/core/error.h"
#include "common/core/log.h"

namespace akin {
namespace {

constexpr std::chrono::milliseconds retry_interval(2);
constexpr int quiet_retries = 1000;

/// After this many, whoever is first in line may be suspended, and is no longer waited for.
constexpr int polite_retries = 250;

/// Another user's lock file may be read-only, which is enough for `flock`.
Descriptor open_lock_file(const std::filesystem::path& path) {
  const bool is_read_only = ::access(path.c_str(), W_OK) != 0 && errno == EACCES;
  Descriptor file(path, O_NOFOLLOW | (is_read_only ? O_RDONLY : O_RDWR | O_CREAT));
  give_to_folder_owner(path);
  return file;
}

/// Takes or leaves the one place in line: a second lock on the same file, which `flock` ignores.
/// Without it, a holder that let go and asked again at once would always win.
bool set_place_in_line(const Descriptor& file, short type) {
  const struct flock place{.l_type = type};
  return ::fcntl(file.number(), F_OFD_SETLK, &place) == 0;
}

bool try_lock(const Descriptor& file, int retries) {
  // A read-only file has no place in line to take.
  const bool may_try =
      set_place_in_line(file, F_WRLCK) || errno == EBADF || retries >= polite_retries;
  return may_try && ::flock(file.number(), LOCK_EX | LOCK_NB) == 0;
}

}  // namespace

FileLock::FileLock(const std::filesystem::path& path, const std::function<void()>& on_wait)
    : file_(open_lock_file(path)) {
  // The file holds its holder's process id, only for the sake of this message.
  for (int retries = 0; !try_lock(file_, retries); ++retries) {
    if (errno != EWOULDBLOCK) throw_errno("cannot lock " + path.string());
    pid_t holder = 0;
    if (retries == quiet_retries && ::pread(file_.number(), &holder, sizeof holder, 0) > 0) {
      log_info(std::format("waiting for process {}, which holds {}", holder, path.string()));
    }
    if (on_wait) on_wait();
    std::this_thread::sleep_for(retry_interval);
  }
  set_place_in_line(file_, F_UNLCK);
  const pid_t self = ::getpid();
  [[maybe_unused]] const ssize_t written = ::pwrite(file_.number(), &self, sizeof self, 0);
}

}  // namespace akin
