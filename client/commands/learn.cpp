#include <format>
#include <print>

#include "akin/v1/reports.pb.h"
#include "client/commands/commands.h"
#include "client/output/listings.h"
#include "common/catalog/derived.h"
#include "common/catalog/filter_values.h"
#include "common/core/error.h"
#include "common/core/joined.h"
#include "common/core/log.h"
#include "common/core/text.h"
#include "common/learn/learning.h"
#include "indexer/tables/pairs_table.h"
#include "indexer/upkeep/upkeep.h"

namespace akin {
namespace {

v1::Learning::Trial to_message(const Trial& trial) {
  v1::Learning::Trial message;
  message.set_before(trial.before);
  message.set_after(trial.after);
  message.set_noise(trial.noise);
  message.set_cases(trial.cases);
  return message;
}

v1::Learning to_message(const Learning& learning, Catalog& catalog) {
  v1::Learning message;
  message.set_adopted(learning.record.has_value());
  for (const std::string& source : learning.sources) message.add_learned_from(source);
  message.set_labelled_tracks(learning.labelled_tracks);
  message.set_labels(learning.labels);
  message.set_pairs(learning.pairs);
  const auto& [precision, average_precision, pair_order] = learning.trials;
  if (precision) *message.mutable_precision() = to_message(*precision);
  if (average_precision) *message.mutable_average_precision() = to_message(*average_precision);
  if (pair_order) *message.mutable_pair_order() = to_message(*pair_order);
  message.set_model_id(read_model_record(catalog).value_or(ModelRecord{}).id);
  return message;
}

void print_learning(const Learning& learning) {
  TextTable table({"ON ARTISTS NOT TRAINED ON", ">BEFORE", ">AFTER", ">GAIN", ">NOISE", ">CASES"});
  const auto add = [&](const char* name, const std::optional<Trial>& trial) {
    if (!trial) return;
    table.add({name, std::format("{:.1f}%", 100 * trial->before),
               std::format("{:.1f}%", 100 * trial->after),
               std::format("{:+.1f}", 100 * (trial->after - trial->before)),
               std::format("{:.1f}", 100 * trial->noise), std::to_string(trial->cases)});
  };
  add("Precision of the top 5", learning.trials.precision);
  add("  averaged from top 1 to top 100", learning.trials.average_precision);
  add("A similar pair closer than a dissimilar one", learning.trials.pair_order);
  table.print();
  if (learning.record) {
    std::println("\nAdopted: similarity now follows {}. `akin learn --reset` undoes it.",
                 printable(joined(learning.sources, " and ")));
  } else {
    std::println("\nNot adopted: no gain is clear of the noise. Nothing has changed.");
  }
}

struct Learn {
  std::string column;
  std::string pairs;
  bool reset = false;

  static CommandInfo info() {
    return {"learn", "Learn what similar means from labels, pairs and stored judgements",
            "akin learn --from mood", CommandInfo::Reach::local};
  }

  void declare(Command& command) {
    command.option("--from", "COLUMN", column, "Tracks that share a value here are similar");
    command.option("--pairs", "FILE", pairs, "A CSV with a, b and similar, by id or path");
    command.flag("--reset", reset, "Forget what was learned; judgements are kept");
  }

  Learning study(Catalog& catalog) const {
    const ReadTransaction transaction(catalog);
    LearningSources sources{metadata_name(to_utf8(column))};
    if (!pairs.empty()) sources.pairs = read_pairs_table(catalog, pairs);
    return learn(catalog, sources);
  }

  void run(const Context& context) const {
    if (reset && !(column.empty() && pairs.empty())) {
      throw Error(Error::Kind::invalid_argument, "--reset cannot go with --from or --pairs");
    }
    Catalog catalog(context.catalog_folder());
    catalog.require_writable();
    const Learning learning = reset ? Learning{} : study(catalog);
    const bool forgets = reset && !read_learned_sources(catalog).empty();
    if (learning.record || forgets) adopt_learning(catalog, learning.record);

    if (context.json) return print_json(to_message(learning, catalog));
    if (!reset) return print_learning(learning);
    log_info(forgets ? "forgot what was learned" : "nothing had been learned");
  }
};

}  // namespace

void add_learn(CommandLine& commands) { commands.add<Learn>(); }

}  // namespace akin
