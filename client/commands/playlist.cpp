#include <print>

#include "client/commands/commands.h"
#include "client/options/query_options.h"
#include "client/options/seed_argument.h"
#include "client/options/seed_options.h"
#include "client/options/values.h"
#include "client/output/listings.h"
#include "common/core/log.h"
#include "common/core/text.h"
#include "server/messages/m3u.h"

namespace akin {
namespace {

struct Playlist {
  SeedOptions seeds;
  std::string to;
  int length = 20;
  std::string remount;
  bool keep_missing = false;
  bool compatible_keys = false;
  std::string max_tempo_step;
  FilterOptions filter;
  VarietyOptions variety;

  static CommandInfo info() {
    return {"playlist", "Write a radio from seeds, or a path between two songs, as M3U",
            "akin playlist \"so what\" --to \"ace of spades\" -n 15 > drive.m3u8"};
  }

  void declare(Command& command) {
    seeds.declare(command);
    command.option("--to", "SEED", to, "End here, by even steps");
    command.count("-n", length, max_results,
                  "How many tracks; at most 2 by one artist, if that fills the list");
    command.option("--remount", "OLD=NEW", remount,
                   "Write paths under the folder OLD as under NEW");
    command.flag("--keep-missing", keep_missing, "Also take tracks whose file is not where it was");
    command.flag("--compatible-keys", compatible_keys,
                 "Move at most one place on the Camelot wheel at a time");
    command.option("--max-tempo-step", "PERCENT", max_tempo_step,
                   "Change the tempo by at most this much at a time");
    filter.declare(command);
    variety.declare(command);
  }

  void run(const Context& context) const {
    Remount place;
    if (!remount.empty()) std::tie(place.from, place.to) = split_assignment("--remount", remount);
    v1::MakePlaylistRequest request;
    request.set_length(length);
    request.set_keep_missing(keep_missing);
    request.set_compatible_keys(compatible_keys);
    if (!max_tempo_step.empty())
      request.set_max_tempo_step_percent(
          to_number("--max-tempo-step", split_at(max_tempo_step, '%').first));
    request.set_skip_unknown_seeds(seeds.skip_unknown);
    *request.mutable_filter() = filter.message();
    *request.mutable_variety() = variety.message();
    const std::unique_ptr<Api> api = context.open_api();
    *request.mutable_seeds() = seeds.liked(*api);
    *request.mutable_avoid() = seeds.disliked(*api);
    if (!to.empty()) *request.mutable_to() = resolve_seed(*api, to);

    const auto response = api->ask<v1::MakePlaylistResponse>(request);
    if (context.json) return print_json(response);
    std::print("{}", to_m3u(response.tracks(), place));
    const auto written = std::ranges::count_if(
        response.tracks(), [](const v1::Track& track) { return !track.path().empty(); });
    if (written < response.tracks_size()) {
      log_warning(counted(response.tracks_size() - written, "track") +
                  " came with no path: an upload may have none, and a server gives none without "
                  "a token. --json lists them");
    }
    report_unknown(response.unknown_seeds());
    for (const std::string& note : response.notes()) log_warning(note);
  }
};

}  // namespace

void add_playlist(CommandLine& commands) { commands.add<Playlist>(); }

}  // namespace akin
