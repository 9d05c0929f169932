#include "server/calls/playlist_call.h"

#include <ranges>
#include <set>

#include "common/core/folding.h"
#include "common/core/joined.h"
#include "common/core/text.h"
#include "common/search/playlist.h"
#include "common/snapshot/snapshot.h"
#include "server/calls/seeds.h"
#include "server/messages/arguments.h"
#include "server/messages/filters.h"
#include "server/messages/m3u.h"
#include "server/messages/track_message.h"

namespace akin {
namespace {

constexpr std::size_t default_length = 20;
constexpr std::size_t default_tracks_per_artist = 2;

/// All but the filter and the avoided seeds, which need a view.
SimilarOptions options_of(const v1::MakePlaylistRequest& request) {
  // Refinement would bring in covers, and nobody wants one song twice.
  SimilarOptions options{.count = count_field("length", request.length(), default_length),
                         .refine = false,
                         .variety = to_rules(request.variety()),
                         .keep_members = true};
  require(!request.has_to() || options.count > 1, "length", "a path has at least its two ends");
  const bool asks_for_artists =
      !request.filter().artists().empty() || !request.filter().albums().empty();
  if (!request.variety().has_max_per_artist() && !asks_for_artists) {
    options.variety.max_per_artist = default_tracks_per_artist;
    options.variety.artist_limit_gives_way = true;
  }
  if (!request.keep_missing()) options.variety.left_out = MissingFiles::all;
  return options;
}

Mixing mixing_of(const v1::MakePlaylistRequest& request) {
  const double percent = request.max_tempo_step_percent();
  require(percent >= 0 && percent <= 100, "max_tempo_step_percent", "must be from 0 to 100");
  return {request.compatible_keys(), percent / 100};
}

bool has_several_artists(Catalog& catalog, std::span<const Row> rows) {
  std::set<std::string> artists;
  for (const Row row : rows)
    artists.insert_range(artists_of(read_track(catalog, row)) | std::views::transform(name_key));
  return artists.size() > 1;
}

/// Names what the request has that may have kept tracks out.
std::string explain_shortness(const v1::MakePlaylistRequest& request, const SimilarOptions& options,
                              std::size_t length) {
  const VarietyRules& rules = options.variety;
  std::vector<std::string_view> causes;
  if (request.filter().ByteSizeLong() > 0) causes.emplace_back("the filter");
  if (rules.max_per_artist > 0 && !rules.artist_limit_gives_way)
    causes.emplace_back("the limit for each artist");
  if (rules.max_per_album > 0) causes.emplace_back("the limit for each album");
  if (mixing_of(request).is_wanted()) causes.emplace_back("the limits on key and tempo");
  return "only " + counted(length, "track") + " could be listed, without copies" +
         (request.keep_missing() ? "" : " or missing files") +
         (causes.empty() ? "" : ", and given " + joined(causes, " and "));
}

}  // namespace

v1::MakePlaylistResponse make_playlist_call(Backend& backend,
                                            const v1::MakePlaylistRequest& request) {
  const SimilarOptions asked = options_of(request);
  const Mixing mixing = mixing_of(request);
  const PreparedSeeds liked(backend, request.seeds(), "seeds", 1, request.has_to() ? 1 : max_seeds);
  const PreparedSeeds disliked(backend, request.avoid(), "avoid", 0, max_seeds);
  std::optional<PreparedSeed> to;
  if (request.has_to()) to.emplace(backend, request.to(), "to");

  return backend.read([&](View& view) {
    using enum SeedDepth;
    SimilarOptions options = asked;
    v1::MakePlaylistResponse response;
    response.set_model_id(view.snapshot.model_id());
    auto* const unknown = request.skip_unknown_seeds() ? response.mutable_unknown_seeds() : nullptr;
    const std::vector<Seed> seeds =
        to ? std::vector{liked.each()[0].one_in(view, sound_only), to->one_in(view, sound_only)}
           : liked.in(view, sound_only, unknown);
    const std::vector<Seed> avoided = disliked.in(view, sound_only, unknown);
    options.filter = to_filter(view, request.filter());
    options.avoided = avoided;

    const auto make = [&] {
      return to ? make_path(view, seeds[0], seeds[1], options, mixing)
                : make_radio(view, seeds, options, mixing);
    };
    std::vector<Row> rows = make();
    // A list that is short whatever the limit does keeps its variety, if it has any.
    if (rows.size() < options.count && options.variety.artist_limit_gives_way &&
        has_several_artists(view.catalog, rows)) {
      options.variety.artist_limit_gives_way = false;
      rows = make();
    }
    for (const Row row : rows) {
      *response.add_tracks() = backend.listed(to_message(read_track(view.catalog, row)));
      response.add_scores(view.space.score(view.space.affinity(seeds[0].required_point(), row)));
    }
    if (to && !find_own_track(view, seeds[0]))
      response.add_notes("the start is not in the catalogue, so the path starts near it");
    if (to && !find_own_track(view, seeds[1]))
      response.add_notes("the end is not in the catalogue, so the path ends near it");
    if (rows.size() < options.count)
      response.add_notes(explain_shortness(request, options, rows.size()));
    if (request.write_m3u()) response.set_m3u(to_m3u(response.tracks()));
    return response;
  });
}

}  // namespace akin
