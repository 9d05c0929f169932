#include "indexer/upkeep/background_upkeep.h"

#include <fcntl.h>

#include <chrono>

#include "common/core/error.h"
#include "common/core/log.h"
#include "common/core/sleep.h"
#include "common/workers/child_process.h"
#include "indexer/upkeep/copy_linking.h"
#include "indexer/upkeep/upkeep.h"

namespace akin {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds poll_interval(50);
constexpr std::chrono::seconds check_interval(1);
constexpr std::chrono::minutes rest_after_failure(1);

/// After upkeep it rests this many times as long, or a busy writer would keep it running for ever.
constexpr int rest_ratio = 3;

constexpr int lowest_priority = 19;

bool is_due(Searcher& searcher) {
  bool due = false;
  searcher.connect([&](Catalog& catalog) {
    due =
        catalog.writable() && (due_upkeep(catalog) != Upkeep::none || has_unlinked_tracks(catalog));
  });
  return due;
}

/// A child that is stopped midway has published nothing.
void run_upkeep(const std::vector<std::string>& command, const std::stop_token& stop) {
  ChildProcess child(Descriptor(command.front(), O_PATH), command,
                     Descriptor("/dev/null", O_RDONLY));
  child.lower_priority(lowest_priority);
  while (sleep_unless_stopped(stop, poll_interval)) {
    if (const std::optional<bool> succeeded = child.outcome()) {
      if (!*succeeded) throw Error(Error::Kind::unavailable, "its process failed");
      return;
    }
  }
}

void look_after(Searcher& searcher, const std::vector<std::string>& command,
                const std::stop_token& stop) {
  for (Clock::duration pause{}; sleep_unless_stopped(stop, pause);) {
    const Clock::time_point start = Clock::now();
    try {
      if (is_due(searcher)) run_upkeep(command, stop);
      pause = check_interval + rest_ratio * (Clock::now() - start);
    } catch (const std::exception& failure) {
      log_warning(std::string("upkeep of the catalogue will be tried again: ") + failure.what());
      pause = rest_after_failure;
    }
  }
}

}  // namespace

BackgroundUpkeep::BackgroundUpkeep(Searcher& searcher, std::vector<std::string> command)
    : thread_([&searcher, command = std::move(command)](const std::stop_token& stop) {
        look_after(searcher, command, stop);
      }) {}

}  // namespace akin
