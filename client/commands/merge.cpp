#include "indexer/bulk/merge.h"

#include "client/commands/commands.h"
#include "client/options/index_options.h"
#include "client/output/ingest_report.h"
#include "indexer/upkeep/upkeep.h"

namespace akin {
namespace {

struct Merge {
  std::vector<std::string> parts;
  bool store_only = false;
  IndexOptions indexes;

  static CommandInfo info() {
    return {"merge", "Add the parts that `extract` wrote to the catalogue", "akin merge parts/",
            CommandInfo::Reach::local};
  }

  void declare(Command& command) {
    command.require("PART", parts, "Part files, or folders of them");
    command.flag("--store-only", store_only,
                 "Leave fitting and indexing to a later merge or refit");
    indexes.declare(command);
  }

  void run(const Context& context) const {
    const std::vector<std::filesystem::path> paths(parts.begin(), parts.end());
    ProgressBar bar;
    const Tally tally = merge(context.catalog_folder(), paths, report_to(bar));
    report_tally(tally, context.json);
    if (tally.skipped > 0 && tally.usable() + tally.left_out == 0) {
      throw Error(Error::Kind::not_found, "found no usable audio");
    }
    Catalog catalog(context.catalog_folder());
    indexes.apply(catalog);
    if (!store_only) do_upkeep(catalog);
  }
};

}  // namespace

void add_merge(CommandLine& commands) { commands.add<Merge>(); }

}  // namespace akin
