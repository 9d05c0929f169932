#include "common/core/file_lock.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <chrono>
#include <thread>

#include "common/core/error.h"
#include "common/core/log.h"

namespace akin {
namespace {

constexpr std::chrono::milliseconds retry_interval(2);
constexpr int quiet_retries = 1000;

}  // namespace

FileLock::FileLock(const std::filesystem::path& path) : file_(path, O_RDWR | O_CREAT) {
  // The file holds its holder's process id, only for the sake of this message.
  for (int retries = 0; ::flock(file_.number(), LOCK_EX | LOCK_NB) != 0; ++retries) {
    if (errno != EWOULDBLOCK) throw_errno("cannot lock " + path.string());
    pid_t holder = 0;
    if (retries == quiet_retries && ::pread(file_.number(), &holder, sizeof holder, 0) > 0) {
      log_info(fmt::format("waiting for process {}, which holds {}", holder, path.string()));
    }
    std::this_thread::sleep_for(retry_interval);
  }
  const pid_t self = ::getpid();
  [[maybe_unused]] const ssize_t written = ::pwrite(file_.number(), &self, sizeof self, 0);
}

}  // namespace akin
