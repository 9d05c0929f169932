#include "server/calls/search_calls.h"

#include "common/core/parallel.h"
#include "common/search/playlist.h"
#include "common/search/versions.h"
#include "common/snapshot/snapshot.h"
#include "server/api/api.h"
#include "server/api/status_codes.h"
#include "server/calls/match_list.h"
#include "server/calls/seeds.h"
#include "server/messages/arguments.h"
#include "server/messages/filters.h"
#include "server/messages/m3u.h"
#include "server/messages/track_message.h"

namespace akin {
namespace {

constexpr int max_seeds = 1000;
constexpr int max_batch_requests = 1000;
constexpr std::int64_t max_batch_matches = 100'000;
constexpr std::int64_t max_batch_seeds = 100'000;

constexpr std::size_t default_playlist_length = 20;
constexpr std::size_t default_playlist_tracks_per_artist = 2;

/// Any other error ends a batch. The server's own faults are for the gate to log, and to hide from
/// strangers.
bool is_about_one_request(const Error& error) {
  using enum Error::Kind;
  const Error::Kind kind = error.kind();
  return kind != cancelled && kind != overloaded && kind != too_large &&
         status_code(kind).http < 500;
}

void check_batch_size(const v1::FindSimilarBatchRequest& batch) {
  std::int64_t matches = 0;
  std::int64_t seeds = 0;
  for (const v1::FindSimilarRequest& request : batch.requests()) {
    matches += std::clamp(request.k(), 0, max_results);
    seeds += request.seeds_size() + request.avoid_size();
  }
  check_count("requests", batch.requests_size(), max_batch_requests);
  check_count("requests: matches in all", matches, max_batch_matches);
  check_count("requests: seeds in all", seeds, max_batch_seeds);
}

}  // namespace

v1::FindSimilarResponse find_similar_call(Backend& backend, const v1::FindSimilarRequest& request) {
  const std::size_t count = count_field("k", request.k(), default_k);
  const VarietyRules rules = to_rules(request.variety());
  const PreparedSeeds liked(backend, request.seeds(), "seeds", 1, max_seeds);
  const PreparedSeeds disliked(backend, request.avoid(), "avoid", 0, max_seeds);
  return backend.read([&](View& view) {
    const std::vector<Seed> seeds = liked.in(view);
    const std::vector<Seed> avoided = disliked.in(view);
    const bool refine = !request.no_refine();
    std::vector<Match> matches = find_similar(
        view, seeds, {count, refine, to_filter(view, request.filter()), rules, avoided});
    if (refine) mark_versions(view, seeds, matches);

    v1::FindSimilarResponse response;
    response.set_model_id(view.snapshot.model_id());
    *response.mutable_matches() = list_matches(backend, view.catalog, matches);
    return response;
  });
}

v1::FindSimilarBatchResponse find_similar_batch_call(Backend& backend,
                                                     const v1::FindSimilarBatchRequest& request) {
  check_batch_size(request);
  v1::FindSimilarBatchResponse response;
  for (int i = 0; i < request.requests_size(); ++i) response.add_results();
  parallel_for(request.requests_size(), [&](int i) {
    v1::FindSimilarBatchResponse::Result& result = *response.mutable_results(i);
    try {
      *result.mutable_response() = find_similar_call(backend, request.requests(i));
    } catch (const Error& error) {
      if (!is_about_one_request(error)) throw;
      *result.mutable_error() = to_failure(error);
    }
  });
  return response;
}

v1::FindVersionsResponse find_versions_call(Backend& backend,
                                            const v1::FindVersionsRequest& request) {
  const std::size_t count = count_field("k", request.k(), default_k);
  const VarietyRules rules = to_rules(request.variety());
  const PreparedSeeds seeds(backend, request.seeds(), "seeds", 1, 1);
  if (request.seeds(0).has_text()) {
    throw Error(Error::Kind::invalid_argument,
                "seeds[0]: words have no versions: give a track or audio");
  }
  return backend.read([&](View& view) {
    // One more than is wanted shows whether the versions go on.
    const VersionOptions options{count + 1, to_filter(view, request.filter()), rules};
    const RowSet* allowed = options.filter.allowed();
    v1::FindVersionsResponse response;
    response.set_model_id(view.snapshot.model_id());
    response.set_tracks_searched(allowed != nullptr ? allowed->size() : count_tracks(view.catalog));
    Seed seed = std::move(seeds.in(view)[0]);
    if (seed.track.row == 0) seed.track.path = request.seed_path();
    std::vector<Match> matches = find_versions(view, seed, options);
    if (matches.size() > count) {
      response.set_more_versions(matches.back().is_version());
      matches.pop_back();
    }
    *response.mutable_matches() = list_matches(backend, view.catalog, matches);
    return response;
  });
}

v1::MakePlaylistResponse make_playlist_call(Backend& backend,
                                            const v1::MakePlaylistRequest& request) {
  const std::size_t length = count_field("length", request.length(), default_playlist_length);
  VarietyRules rules = to_rules(request.variety());
  if (!request.variety().has_max_per_artist())
    rules.max_per_artist = default_playlist_tracks_per_artist;
  rules.exclude_missing_files = !request.keep_missing();
  const PreparedSeeds liked(backend, request.seeds(), "seeds", 1, request.has_to() ? 1 : max_seeds);
  const PreparedSeeds disliked(backend, request.avoid(), "avoid", 0, max_seeds);
  std::optional<PreparedSeed> to;
  if (request.has_to()) to.emplace(backend, request.to(), "to");

  return backend.read([&](View& view) {
    const std::vector<Seed> seeds = liked.in(view);
    const std::vector<Seed> avoided = disliked.in(view);
    // Refinement would bring in covers, and nobody wants one song twice.
    const SimilarOptions options{length, /*refine=*/false, to_filter(view, request.filter()), rules,
                                 avoided};
    v1::MakePlaylistResponse response;
    response.set_model_id(view.snapshot.model_id());
    for (const Row row :
         to ? make_path(view, seeds[0], to->in(view), options) : make_radio(view, seeds, options)) {
      *response.add_tracks() = backend.listed(to_message(read_track(view.catalog, row)));
    }
    if (request.write_m3u()) response.set_m3u(to_m3u(response.tracks()));
    return response;
  });
}

}  // namespace akin
