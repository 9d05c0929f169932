#include <format>
#include <print>

#include "client/commands/commands.h"
#include "client/options/query_options.h"
#include "client/output/csv_line.h"
#include "client/output/listings.h"
#include "common/core/error.h"

namespace akin {
namespace {

void print_csv(const v1::Neighbors& neighbors) {
  const v1::Track& seed = neighbors.seed();
  int rank = 0;
  for (const v1::Match& match : neighbors.matches()) {
    std::print("{}", csv_line({seed.id(), seed.path(), std::to_string(++rank), match.track().id(),
                               match.track().path(), std::format("{:.6f}", match.score())}));
  }
}

struct Neighbors {
  int k = 10;
  bool no_refine = false;
  std::string by = "sound";
  FilterOptions filter;
  VarietyOptions variety;

  static CommandInfo info() {
    return {"neighbors", "Write every track's most similar tracks as CSV",
            "akin neighbors -k 20 > neighbors.csv"};
  }

  void declare(Command& command) {
    command.count("-k", k, max_results, "How many for each track");
    command.flag("--no-refine", no_refine, "Rank by sound alone, not also by shared music");
    command.choice("--by", by, {"sound", "version"}, "Rank as `similar` or as `versions` does");
    filter.declare(command);
    variety.declare(command);
  }

  void run(const Context& context) const {
    const std::unique_ptr<Api> api = context.open_api();
    v1::ListNeighborsRequest request;
    request.set_k(k);
    request.set_no_refine(no_refine);
    if (by == "version") request.set_by(v1::ListNeighborsRequest::VERSION);
    *request.mutable_filter() = filter.message();
    *request.mutable_variety() = variety.message();
    std::string model_id;
    for (const auto& page : api->pages<v1::ListNeighborsResponse>(request)) {
      if (model_id.empty()) {
        model_id = page.model_id();
        if (!context.json) std::println("seed_id,seed_path,rank,id,path,score");
      } else if (page.model_id() != model_id) {
        throw Error(Error::Kind::unavailable,
                    "the model was refitted midway, so scores would not be comparable: run again");
      }
      for (const v1::Neighbors& neighbors : page.neighbors()) {
        context.json ? print_json(neighbors) : print_csv(neighbors);
      }
    }
  }
};

}  // namespace

void add_neighbors(CommandLine& commands) { commands.add<Neighbors>(); }

}  // namespace akin
