#include "indexer/upkeep/upkeep.h"

#include "client/commands/commands.h"
#include "common/core/log.h"
#include "common/workers/child_process.h"

namespace akin {
namespace {

/// What `serve` runs in a child process. It has no summary, so the help leaves it out.
struct UpkeepCommand {
  std::string log_format;

  static CommandInfo info() { return {.name = "upkeep", .reach = CommandInfo::Reach::local}; }

  void declare(Command& command) { command.option("--log-format", "", log_format, ""); }

  void run(const Context& context) const {
    end_with_parent();
    set_log_style(server_log_style(log_format));
    Catalog catalog(context.catalog_folder());
    do_upkeep(catalog);
  }
};

}  // namespace

void add_upkeep(CommandLine& commands) { commands.add<UpkeepCommand>(); }

}  // namespace akin
