#include "common/workers/supervisor.h"

#include <chrono>

#include "common/core/error.h"
#include "common/core/log.h"
#include "common/core/sleep.h"
#include "common/workers/child_process.h"

namespace akin {
namespace {

constexpr std::chrono::seconds rest_after_failure(10);
constexpr int niceness = 15;

void supervise(const std::stop_token& stop, const std::vector<std::string>& command,
               const std::string& job) {
  do {
    try {
      if (!run_in_background(command, niceness, stop).has_value()) return;
      throw Error(Error::Kind::unavailable, "its process ended");
    } catch (const Error& error) {
      if (!stop.stop_requested()) log_warning(job + " will be started again: " + error.what());
    }
  } while (sleep_unless_stopped(stop, rest_after_failure));
}

}  // namespace

Supervisor::Supervisor(std::vector<std::string> command, std::string job)
    : thread_(supervise, std::move(command), std::move(job)) {}

}  // namespace akin
