#include <format>
#include <thread>

#include "client/commands/commands.h"
#include "common/core/log.h"
#include "common/workers/child_process.h"
#include "indexer/ingest/watch.h"

namespace akin {
namespace {

/// What `serve --watch` runs in a child process. It has no summary, so the help leaves it out.
struct Watch {
  std::vector<std::string> paths;
  std::string log_format;

  static CommandInfo info() { return {.name = "watch", .reach = CommandInfo::Reach::local}; }

  void declare(Command& command) {
    command.require("PATH", paths, "");
    command.option("--log-format", "", log_format, "");
  }

  void run(const Context& context) const {
    end_with_parent();
    set_log_style(server_log_style(log_format));
    std::set<std::string> warnings;  // The same fault is met at every look.
    const auto warn_once = [&](const std::string& warning) {
      if (warnings.insert(warning).second) log_warning(warning);
    };
    const IngestListener listener{.on_skipped = [&](const SkippedFile& file) {
      warn_once("skipped " + file.path + ": " + file.reason);
    }};
    WorkerPool workers({});
    for (Watcher watcher(context.catalog_folder(), {paths.begin(), paths.end()});;
         std::this_thread::sleep_for(watcher.pause())) {
      try {
        const std::optional<IngestSummary> done = watcher.look(workers, listener);
        if (done && done->added + done->updated + done->moved > 0) {
          log_info(std::format("indexed: {} added, {} updated, {} moved, {} missing", done->added,
                               done->updated, done->moved, done->missing));
        }
      } catch (const Error& error) {
        warn_once(std::string("the music will be looked at again: ") + error.what());
      }
    }
  }
};

}  // namespace

void add_watch(CommandLine& commands) { commands.add<Watch>(); }

}  // namespace akin
