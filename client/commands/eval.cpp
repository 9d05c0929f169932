#include <format>
#include <limits>
#include <print>

#include "akin/v1/reports.pb.h"
#include "client/commands/commands.h"
#include "client/output/listings.h"
#include "common/core/joined.h"
#include "common/core/text.h"
#include "common/search/evaluation.h"

namespace akin {
namespace {

v1::Evaluation to_message(const Evaluation& result, int k) {
  v1::Evaluation message;
  message.set_tracks(result.tracks);
  message.set_k(k);
  if (result.genre_precision.seeds > 0) {
    message.set_genre_precision(result.genre_precision.value());
    message.set_genre_chance(result.genre_chance.value());
  }
  if (result.genre_in_top_three.seeds > 0) {
    message.set_genre_in_top_three(result.genre_in_top_three.value());
  }
  if (result.same_artist.seeds > 0) message.set_same_artist(result.same_artist.value());
  if (result.has_hubness) {
    message.set_hub_skewness(result.hub_skewness);
    message.set_largest_hub(result.largest_hub);
    message.set_never_listed(result.never_listed);
  }
  if (result.version_first.seeds > 0) {
    message.set_version_first(result.version_first.value());
    message.set_version_mrr(result.version_reciprocal_rank.value());
    message.set_true_flags(result.true_flags);
    message.set_false_flags(result.false_flags);
  }
  for (const std::string& source : result.learned_from) message.add_learned_from(source);
  message.set_trained_tracks(result.trained_tracks);
  if (result.trained_tracks > 0 && result.untrained_genre_precision.seeds > 0) {
    message.set_untrained_genre_precision(result.untrained_genre_precision.value());
  }
  return message;
}

void print_table(const Evaluation& result, int k) {
  TextTable table({"MEASURE", ">VALUE", ">SEEDS"});
  const auto add_share = [&](const std::string& name, const Mean& mean) {
    table.add({name, mean.seeds > 0 ? std::format("{:.1f}%", 100 * mean.value()) : "no labels",
               std::to_string(mean.seeds)});
  };
  add_share(std::format("Top {} in the seed's genre, its artist left out", k),
            result.genre_precision);
  if (result.trained_tracks > 0) {
    add_share("  for artists not trained on", result.untrained_genre_precision);
  }
  add_share("  by chance", result.genre_chance);
  add_share("Any of the top 3 in the seed's genre", result.genre_in_top_three);
  add_share("Nearest track by the seed's artist", result.same_artist);
  if (result.version_first.seeds > 0) {
    const std::string seeds = std::to_string(result.version_first.seeds);
    add_share("A version of the seed's work first", result.version_first);
    table.add({"  mean reciprocal rank",
               std::format("{:.3f}", result.version_reciprocal_rank.value()), seeds});
    table.add({"  true versions flagged", std::to_string(result.true_flags), seeds});
    table.add({"  other tracks flagged", std::to_string(result.false_flags), seeds});
  }
  if (result.has_hubness) {
    const std::string all = std::to_string(result.tracks);
    table.add(
        {"Hubness: skewness of appearances", std::format("{:.2f}", result.hub_skewness), all});
    table.add({"  most appearances of one track", std::to_string(result.largest_hub), all});
    table.add(
        {"  tracks that never appear", std::format("{:.1f}%", 100 * result.never_listed), all});
  }
  table.print();
  if (result.trained_tracks > 0) {
    std::println(
        "\nThe model learned from {}, and was trained on {} of these tracks, which flatters it.",
        printable(joined(result.learned_from, " and ")), result.trained_tracks);
  }
}

struct Eval {
  int k = 5;
  int seeds = 0;
  bool no_refine = false;

  static CommandInfo info() {
    return {"eval", "Measure the catalogue's answers against its own genres, artists and works",
            "akin eval -k 10", CommandInfo::Reach::local};
  }

  void declare(Command& command) {
    command.count("-k", k, max_results, "How many answers to judge for each track");
    command.count("--seeds", seeds, std::numeric_limits<int>::max(),
                  "Ask about only so many tracks, chosen at random");
    command.flag("--no-refine", no_refine, "Rank by sound alone, not also by shared music");
  }

  void run(const Context& context) const {
    Searcher searcher(context.catalog_folder());
    const Evaluation result = evaluate(searcher, k, !no_refine, seeds > 0 ? seeds : no_limit);
    context.json ? print_json(to_message(result, k)) : print_table(result, k);
  }
};

}  // namespace

void add_eval(CommandLine& commands) { commands.add<Eval>(); }

}  // namespace akin
