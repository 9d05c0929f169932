#include "indexer/upkeep/backup.h"

#include "client/commands/commands.h"
#include "common/core/log.h"
#include "common/core/text.h"

namespace akin {
namespace {

struct Backup {
  std::string folder;

  static CommandInfo info() {
    return {"backup",
            "Copy the catalogue, even while it is in use, to a folder that is ready to serve",
            "akin backup /backups/akin-monday", CommandInfo::Reach::local};
  }

  void declare(Command& command) { command.require("DIR", folder, "A folder with no catalogue"); }

  void run(const Context& context) const {
    Catalog catalog(context.catalog_folder());
    log_info("copied " + counted(back_up(catalog, folder), "track") + " to " + folder);
  }
};

}  // namespace

void add_backup(CommandLine& commands) { commands.add<Backup>(); }

}  // namespace akin
