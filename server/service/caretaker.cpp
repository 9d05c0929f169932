#include "server/service/caretaker.h"

#include <fcntl.h>

#include <chrono>

#include "common/core/error.h"
#include "common/core/log.h"
#include "common/core/rest.h"
#include "indexer/child_process.h"
#include "indexer/copy_linking.h"
#include "indexer/maintenance.h"

namespace akin {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds poll_interval(50);
constexpr std::chrono::seconds check_interval(1);
constexpr std::chrono::minutes rest_after_failure(1);

/// After upkeep it rests this many times as long, or a busy writer would keep it running for ever.
constexpr int rest_ratio = 3;

constexpr int lowest_priority = 19;

/// The catalogue's folder, if it needs upkeep and can have it.
std::optional<std::filesystem::path> folder_if_due(Searcher& searcher) {
  std::optional<std::filesystem::path> folder;
  searcher.connect([&](Catalog& catalog) {
    if (catalog.writable() &&
        (due_upkeep(catalog) != Upkeep::none || has_unlinked_tracks(catalog))) {
      folder = catalog.folder();
    }
  });
  return folder;
}

/// A child that is stopped midway has published nothing.
void run_upkeep(const std::filesystem::path& folder, const std::stop_token& stop) {
  ChildProcess child(own_program, {std::string(upkeep_argument), folder},
                     Descriptor("/dev/null", O_RDONLY));
  child.lower_priority(lowest_priority);
  while (rest(stop, poll_interval)) {
    if (const std::optional<bool> succeeded = child.outcome()) {
      if (!*succeeded) throw Error(Error::Kind::unavailable, "its process failed");
      return;
    }
  }
}

void look_after(Searcher& searcher, const std::stop_token& stop) {
  for (Clock::duration pause{}; rest(stop, pause);) {
    const Clock::time_point start = Clock::now();
    try {
      if (const auto folder = folder_if_due(searcher)) run_upkeep(*folder, stop);
      pause = check_interval + rest_ratio * (Clock::now() - start);
    } catch (const std::exception& failure) {
      log_warning(std::string("upkeep of the catalogue will be tried again: ") + failure.what());
      pause = rest_after_failure;
    }
  }
}

}  // namespace

Caretaker::Caretaker(Searcher& searcher)
    : thread_([&searcher](const std::stop_token& stop) { look_after(searcher, stop); }) {}

}  // namespace akin
