#include <map>

#include "client/commands/commands.h"
#include "client/options/query_options.h"
#include "client/options/seed_options.h"
#include "client/options/values.h"
#include "client/output/listings.h"
#include "common/core/error.h"
#include "common/core/log.h"
#include "common/core/text.h"

namespace akin {
namespace {

using Request = v1::FindSimilarRequest;

constexpr int min_filled_list = 4;

void point_out_dominant_artist(const v1::FindSimilarResponse& response) {
  std::map<std::string, int> counts;
  for (const v1::Match& match : response.matches()) ++counts[match.track().artist()];
  for (const auto& [artist, count] : counts) {
    if (!artist.empty() && count >= min_filled_list && 2 * count > response.matches_size()) {
      log_info(std::to_string(count) + " of these are by " + artist +
               ": --max-per-artist N or --exclude-seed-artist gives more variety");
    }
  }
}

struct Similar {
  SeedOptions seeds;
  int k = 10;
  bool no_refine = false;
  bool each = false;
  std::string group = "track";
  std::string facet;
  std::string min_score;
  int offset = 0;
  bool keep_missing = false;
  FilterOptions filter;
  VarietyOptions variety;

  static CommandInfo info() {
    return {"similar", "List the tracks that sound most like one or more seeds",
            "akin similar \"miles so what\" -k 5 --max-per-artist 1"};
  }

  void declare(Command& command) {
    seeds.declare(command);
    command.count("-k", k, max_results, "How many tracks");
    command.count("--offset", offset, max_depth, "Pass over this many first, for a later page", 0);
    command.option("--min-score", "SCORE", min_score,
                   "Leave out matches that score less, from 0 to 1");
    command.choice("--group", group, {"track", "artist", "album"}, "What to list");
    command.choice("--facet", facet, {"timbre", "rhythm", "harmony"},
                   "Follow only this aspect of the sound");
    command.flag("--keep-missing", keep_missing,
                 "Also list tracks whose file the last scan missed");
    command.flag("--no-refine", no_refine, "Rank by sound alone, not also by shared music");
    command.flag("--each", each, "Answer each seed, a track id, on its own");
    filter.declare(command);
    variety.declare(command);
  }

  void run(const Context& context) const {
    if (each && !seeds.weights.empty()) {
      throw Error(Error::Kind::invalid_argument, "give --each or --weight, not both");
    }
    Request request;
    request.set_k(k);
    request.set_no_refine(no_refine);
    request.set_offset(offset);
    if (!min_score.empty()) request.set_min_score(to_number("--min-score", min_score));
    request.set_group(group == "artist"  ? Request::ARTIST
                      : group == "album" ? Request::ALBUM
                                         : Request::TRACK);
    request.set_facet(facet == "timbre"    ? Request::TIMBRE
                      : facet == "rhythm"  ? Request::RHYTHM
                      : facet == "harmony" ? Request::HARMONY
                                           : Request::WHOLE_SOUND);
    request.set_keep_missing(keep_missing);
    request.set_skip_unknown_seeds(seeds.skip_unknown);
    *request.mutable_filter() = filter.message();
    *request.mutable_variety() = variety.message();
    const std::unique_ptr<Api> api = context.open_api();
    *request.mutable_avoid() = seeds.disliked(*api);
    if (each) return run_batch(context, *api, request);

    *request.mutable_seeds() = seeds.liked(*api);
    const auto response = api->ask<v1::FindSimilarResponse>(request);
    if (context.json) return print_json(response);
    print_answer(response);
    if (variety.max_per_artist < 0 && filter.artists.empty() && group == "track")
      point_out_dominant_artist(response);
  }

  void print_answer(const v1::FindSimilarResponse& response) const {
    report_unknown(response.unknown_seeds());
    if (response.has_why_empty()) log_info(response.why_empty());
    (group == "track" ? print_matches : print_groups)(response.matches(), offset);
  }

  void run_batch(const Context& context, Api& api, const Request& pattern) const {
    v1::FindSimilarBatchRequest batch;
    for (const std::string& id : seeds.seeds) {
      (*batch.add_requests() = pattern).add_seeds()->set_track_id(to_utf8(id));
    }
    const auto response = api.ask<v1::FindSimilarBatchResponse>(batch);
    std::size_t failed = 0;
    for (int i = 0; i < response.results_size(); ++i) {
      const v1::FindSimilarBatchResponse::Result& result = response.results(i);
      failed += result.has_error() ? 1 : 0;
      if (context.json) {
        print_json(result);
      } else if (result.has_error()) {
        log_warning(seeds.seeds[i] + ": " + result.error().message());
      } else {
        std::printf("%sLike %s:\n", i > 0 ? "\n" : "", printable(seeds.seeds[i]).c_str());
        print_answer(result.response());
      }
    }
    if (failed > 0) throw Error(Error::Kind::not_found, "no answer for " + counted(failed, "seed"));
  }
};

}  // namespace

void add_similar(CommandLine& commands) { commands.add<Similar>(); }

}  // namespace akin
