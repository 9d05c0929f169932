#include "server/calls/versions_call.h"

#include "common/search/versions.h"
#include "common/snapshot/snapshot.h"
#include "server/calls/match_list.h"
#include "server/calls/seeds.h"
#include "server/messages/arguments.h"
#include "server/messages/filters.h"

namespace akin {
namespace {

/// With a little allowance for the silence that is trimmed from an excerpt of 10 s.
constexpr double least_seed_seconds = 9;

}  // namespace

v1::FindVersionsResponse find_versions_call(Backend& backend,
                                            const v1::FindVersionsRequest& request) {
  const std::size_t count = count_field("k", request.k(), default_k);
  const VarietyRules rules = to_rules(request.variety());
  const PreparedSeeds seeds(backend, request.seeds(), "seeds", 1, 1);
  require(!request.seeds(0).has_text(), "seeds[0]",
          "words have no versions: give a track or audio");
  return backend.read([&](View& view) {
    // One more than is wanted shows whether the versions go on.
    const VersionOptions options{count + 1, to_filter(view, request.filter()), rules};
    v1::FindVersionsResponse response;
    response.set_model_id(view.snapshot.model_id());
    response.set_tracks_searched(options.filter.count_passing(count_tracks(view.catalog)));
    Seed seed = seeds.each()[0].one_in(view, SeedDepth::with_music);
    if (seed.track.row == 0) seed.track.path = request.seed_path();
    std::vector<Match> matches = find_versions(view, seed, options);
    response.set_seed_is_too_short(seed.required_music().length_seconds() < least_seed_seconds);
    if (matches.empty()) {
      const auto has_any = [&](const RowFilter& filter) {
        return !find_versions(view, seed, {1, filter, rules}).empty();
      };
      response.set_why_empty(blame_condition(view, request.filter(), has_any)
                                 .value_or("there is no other track to search"));
    }
    if (matches.size() > count) {
      response.set_more_versions(matches.back().is_version());
      matches.pop_back();
    }
    *response.mutable_matches() = list_matches(backend, view, matches);
    return response;
  });
}

}  // namespace akin
