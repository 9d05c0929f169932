#include <format>
#include <print>

#include "client/commands/commands.h"
#include "client/options/query_options.h"
#include "client/options/seed_argument.h"
#include "client/output/listings.h"
#include "client/output/phrases.h"
#include "common/compare/wording.h"
#include "common/core/text.h"
#include "indexer/scan/scan.h"
#include "server/messages/track_message.h"

namespace akin {
namespace {

/// Prints the matches that are versions, or those that are not.
void print_some(const v1::FindVersionsResponse& response, bool are_versions) {
  TextTable table({"SCORE", "ID", "ARTIST", "TITLE", "VERDICT", "BY CHANCE", "PASSAGES"});
  for (const v1::Match& match : response.matches()) {
    if (match.is_version() != are_versions) continue;
    const v1::Track& track = match.track();
    table.add({std::format("{:.3f}", match.score()), track.id(), track.artist(), title_of(track),
               verdict_of(match), searches_of(match.chance()),
               match.passages().empty() ? "" : describe(match.passages(0))});
    for (int i = 1; i < match.passages_size(); ++i)
      table.add({"", "", "", "", "", "", describe(match.passages(i))});
  }
  table.print();
}

void print_verdict(const v1::FindVersionsResponse& response) {
  if (response.has_why_empty())
    return std::println("Nothing was searched: {}.", printable(response.why_empty()));
  const auto versions = std::ranges::count_if(response.matches(), &v1::Match::is_version);
  const std::string searched = counted(response.tracks_searched(), "track");
  if (response.more_versions()) {
    std::println("The closest {} among {}. There are more, which a larger -k lists:",
                 counted(versions, "version"), searched);
    print_some(response, true);
  } else if (versions > 0) {
    std::println("{} among {}:", counted(versions, "version"), searched);
    print_some(response, true);
  } else {
    std::println(
        "No version found among {}. That is not clearance: akin misses some covers, and "
        "many short borrowings.",
        searched);
  }
  if (response.seed_is_too_short())
    std::println("The seed is too short to tell: finding versions takes 10 s of music.");
  if (versions < response.matches_size()) {
    std::println("\nThe closest passages below the threshold:");
    print_some(response, false);
  }
}

struct Versions {
  std::string seed;
  int k = 10;
  FilterOptions filter;
  VarietyOptions variety;

  static CommandInfo info() {
    return {"versions", "Find covers of a seed, and tracks that share a passage with it",
            "akin versions my-demo.wav"};
  }

  void declare(Command& command) {
    command.require("SEED", seed, "A track id, an audio file, or words from an artist and title");
    command.count("-k", k, max_results, "How many tracks");
    filter.declare(command);
    variety.declare(command);
  }

  void run(const Context& context) const {
    v1::FindVersionsRequest request;
    request.set_k(k);
    *request.mutable_filter() = filter.message();
    *request.mutable_variety() = variety.message();
    const std::unique_ptr<Api> api = context.open_api();
    *request.add_seeds() = resolve_seed(*api, seed);
    if (request.seeds(0).has_audio() && context.server.empty()) {
      request.set_seed_path(stored_path(seed));
    }
    const auto response = api->ask<v1::FindVersionsResponse>(request);
    context.json ? print_json(response) : print_verdict(response);
  }
};

}  // namespace

void add_versions(CommandLine& commands) { commands.add<Versions>(); }

}  // namespace akin
