#include "indexer/upkeep/background_upkeep.h"

#include <chrono>
#include <format>

#include "common/catalog/derived.h"
#include "common/core/error.h"
#include "common/core/log.h"
#include "common/core/sleep.h"
#include "common/core/text.h"
#include "common/workers/child_process.h"
#include "indexer/upkeep/copy_linking.h"
#include "indexer/upkeep/upkeep.h"

namespace akin {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::seconds check_interval(1);
constexpr std::chrono::minutes rest_after_failure(1);

/// After upkeep it rests this many times as long, or a busy writer would keep it running for ever.
constexpr int rest_ratio = 3;

constexpr int lowest_priority = 19;

/// Nothing if there is no work, not even copies to search for.
std::optional<Upkeep> find_work(Searcher& searcher) {
  std::optional<Upkeep> work;
  searcher.connect([&](Catalog& catalog) {
    if (!catalog.writable()) return;
    const Upkeep due = due_upkeep(catalog);
    if (due != Upkeep::none || has_unlinked_tracks(catalog)) work = due;
  });
  return work;
}

/// Whoever made the new one, callers will see other scores.
void log_new_model(Searcher& searcher, std::optional<std::string>& known_id) {
  const ModelRecord model = searcher.read_catalog(read_model_record).value_or(ModelRecord{});
  if (known_id && model.id != known_id && !model.id.empty()) {
    log_info(std::format("refitted: all scores now come from model {}, which was fitted to {}",
                         model.id, counted(model.track_count, "track")));
  }
  known_id = model.id;
}

/// A child that is stopped midway has published nothing.
void run_upkeep(const std::vector<std::string>& command, const std::stop_token& stop) {
  if (run_in_background(command, lowest_priority, stop) == false)
    throw Error(Error::Kind::unavailable, "its process failed");
}

void look_after(Searcher& searcher, const std::vector<std::string>& command,
                const UpkeepListener& listener, const std::stop_token& stop) {
  std::optional<std::string> model_id;
  for (Clock::duration pause{}; sleep_unless_stopped(stop, pause);) {
    const Clock::time_point start = Clock::now();
    std::optional<Upkeep> work;
    try {
      log_new_model(searcher, model_id);
      if ((work = find_work(searcher))) {
        listener.on_start();
        run_upkeep(command, stop);
        // The child decides for itself, and tracks that came meanwhile may have made a refit due.
        if (searcher.read_catalog(read_model_record).value_or(ModelRecord{}).id != model_id)
          work = Upkeep::refit;
        listener.on_end(*std::exchange(work, std::nullopt), /*succeeded=*/true);
        log_new_model(searcher, model_id);
      }
      pause = check_interval + rest_ratio * (Clock::now() - start);
    } catch (const std::exception& failure) {
      if (work) listener.on_end(*work, /*succeeded=*/false);
      log_warning(std::string("upkeep of the catalogue will be tried again: ") + failure.what());
      pause = rest_after_failure;
    }
  }
}

}  // namespace

BackgroundUpkeep::BackgroundUpkeep(Searcher& searcher, std::vector<std::string> command,
                                   UpkeepListener listener)
    : thread_([&searcher, command = std::move(command), listener = std::move(listener)](
                  const std::stop_token& stop) { look_after(searcher, command, listener, stop); }) {
}

}  // namespace akin
