#include "client/commands/commands.h"
#include "client/output/listings.h"
#include "client/seed_argument.h"
#include "common/core/log.h"

namespace akin {
namespace {

struct Similar {
  std::string seed;
  int k = 10;
  bool no_refine = false;

  static CommandInfo info() {
    return {"similar", "List the tracks that sound most like a seed",
            "akin similar \"miles so what\" -k 5"};
  }

  void declare(Command& command) {
    command.require("SEED", seed, "A track id, an audio file, or words from an artist and title");
    command.count("-k", k, max_results, "How many tracks");
    command.flag("--no-refine", no_refine, "Rank by sound alone, not also by shared music");
  }

  void run(const Context& context) const {
    const std::unique_ptr<Api> api = context.open_api();
    v1::FindSimilarRequest request;
    *request.add_seeds() = resolve_seed(*api, seed);
    request.set_k(k);
    request.set_no_refine(no_refine);
    const auto response = api->ask<v1::FindSimilarResponse>(request);
    if (context.json) return print_json(response);
    if (response.matches().empty()) log_info("the catalogue has no other tracks");
    print_matches(response.matches());
  }
};

}  // namespace

void add_similar(CommandLine& commands) { commands.add<Similar>(); }

}  // namespace akin
