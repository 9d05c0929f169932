#include "indexer/upkeep/upkeep.h"

#include "client/commands/commands.h"
#include "common/workers/child_process.h"

namespace akin {
namespace {

/// What `serve` runs in a child process. It has no summary, so the help leaves it out.
struct UpkeepCommand {
  static CommandInfo info() { return {.name = "upkeep", .reach = CommandInfo::Reach::local}; }

  void declare(Command& /*command*/) {}

  void run(const Context& context) const {
    end_with_parent();
    Catalog catalog(context.catalog_folder());
    do_upkeep(catalog);
  }
};

}  // namespace

void add_upkeep(CommandLine& commands) { commands.add<UpkeepCommand>(); }

}  // namespace akin
