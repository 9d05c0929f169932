#include "client/commands/commands.h"
#include "client/options/index_options.h"
#include "common/catalog/derived.h"
#include "common/core/log.h"
#include "common/core/text.h"
#include "indexer/upkeep/upkeep.h"

namespace akin {
namespace {

struct Refit {
  IndexOptions indexes;

  static CommandInfo info() {
    return {"refit", "Fit a new model and rebuild the index, from stored fingerprints",
            "akin refit", CommandInfo::Reach::local};
  }

  void declare(Command& command) { indexes.declare(command); }

  void run(const Context& context) const {
    Catalog catalog(context.catalog_folder());
    indexes.apply(catalog);
    refit(catalog);
    const ModelRecord model = read_model_record(catalog).value();
    log_info("fitted model " + model.id + " to " + counted(model.track_count, "track"));
  }
};

}  // namespace

void add_refit(CommandLine& commands) { commands.add<Refit>(); }

}  // namespace akin
