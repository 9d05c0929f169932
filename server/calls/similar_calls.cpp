#include "server/calls/similar_calls.h"

#include <format>
#include <utility>

#include "common/core/parallel.h"
#include "common/search/similar_groups.h"
#include "common/search/versions.h"
#include "common/snapshot/snapshot.h"
#include "server/api/api.h"
#include "server/api/status_codes.h"
#include "server/calls/match_list.h"
#include "server/calls/seeds.h"
#include "server/messages/arguments.h"
#include "server/messages/filters.h"

namespace akin {
namespace {

using Request = v1::FindSimilarRequest;

constexpr int max_batch_requests = 1000;
constexpr std::int64_t max_batch_matches = 100'000;
constexpr std::int64_t max_batch_seeds = 100'000;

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
    matches += std::clamp(request.k(), 0, max_results) + std::clamp(request.offset(), 0, max_depth);
    seeds += request.seeds_size() + request.avoid_size();
  }
  check_count("requests", batch.requests_size(), max_batch_requests);
  check_count("requests: matches in all", matches, max_batch_matches);
  check_count("requests: seeds in all", seeds, max_batch_seeds);
}

/// All but the filter and the avoided seeds, which need a view.
SimilarOptions options_of(const Request& request) {
  SimilarOptions options{.count = count_field("k", request.k(), default_k),
                         .refine = !request.no_refine() &&
                                   request.facet() == Request::WHOLE_SOUND &&
                                   request.group() == Request::TRACK,
                         .variety = to_rules(request.variety()),
                         .min_score = request.min_score(),
                         .offset = static_cast<std::size_t>(request.offset())};
  if (!request.keep_missing()) options.variety.left_out = MissingFiles::noted;
  require(Request::GroupBy_IsValid(request.group()), "group", "give TRACK, ARTIST or ALBUM");
  require(Request::Facet_IsValid(request.facet()), "facet", "give TIMBRE, RHYTHM or HARMONY");
  require(request.min_score() >= 0 && request.min_score() <= 1, "min_score", "must be from 0 to 1");
  require(request.offset() >= 0, "offset", "must not be negative");
  check_count("offset and k together", options.offset + options.count, max_depth);
  return options;
}

std::vector<Match> find_matches(View& view, std::span<const Seed> seeds,
                                const SimilarOptions& options, Request::GroupBy group) {
  if (group == Request::TRACK) return find_similar(view, seeds, options);
  return find_similar_groups(view, seeds, options,
                             group == Request::ARTIST ? Grouping::artist : Grouping::album);
}

/// Lifts the request's demands one by one, until it has an answer.
std::string explain_empty(View& view, std::span<const Seed> seeds, SimilarOptions options,
                          const Request& request) {
  const auto has_any = [&](Request::GroupBy group = Request::TRACK) {
    return !find_matches(view, seeds, options, group).empty();
  };
  if (seeds.empty()) return "the catalogue has none of the seeds";
  options.count = 1;
  if (std::exchange(options.offset, 0) > 0 && has_any(request.group()))
    return "the matches end before this page";
  options.refine = false;
  if (std::exchange(options.min_score, 0) > 0 && has_any(request.group()))
    return std::format("no match scores {} or more", request.min_score());
  if (has_any())
    return std::format("no other track has {} of its own",
                       request.group() == Request::ARTIST ? "an artist" : "an album");
  if (std::exchange(options.variety.left_out, {}) != MissingFiles::none && has_any())
    return "the file of every track that would do is missing";
  if (std::exchange(options.variety.exclude_seed_album, false) && has_any())
    return "every track that would do is on a seed's album";
  if (std::exchange(options.variety.exclude_seed_artist, false) && has_any())
    return "every track that would do is by a seed's artist";
  return blame_condition(view, request.filter(),
                         [&](const RowFilter& filter) {
                           options.filter = filter;
                           return has_any();
                         })
      .value_or("the catalogue has nothing but the seeds and their copies");
}

v1::FindSimilarResponse answer(Backend& backend, View& view, const Request& request,
                               SimilarOptions options, const PreparedSeeds& liked,
                               const PreparedSeeds& disliked) {
  v1::FindSimilarResponse response;
  response.set_model_id(view.snapshot.model_id());
  auto* const unknown = request.skip_unknown_seeds() ? response.mutable_unknown_seeds() : nullptr;
  const std::vector<Seed> seeds =
      liked.in(view, options.refine ? SeedDepth::with_music : SeedDepth::sound_only, unknown);
  const std::vector<Seed> avoided = disliked.in(view, SeedDepth::sound_only, unknown);
  options.filter = to_filter(view, request.filter());
  options.avoided = avoided;

  std::vector<Match> matches = find_matches(view, seeds, options, request.group());
  if (matches.empty()) response.set_why_empty(explain_empty(view, seeds, options, request));
  if (options.refine) mark_versions(view, seeds, matches);
  for (Match& match : matches) match.seed = seeds[match.seed].origin;
  *response.mutable_matches() = list_matches(backend, view, matches);
  return response;
}

}  // namespace

v1::FindSimilarResponse find_similar_call(Backend& backend, const v1::FindSimilarRequest& request) {
  const SimilarOptions options = options_of(request);
  const PreparedSeeds liked(backend, request.seeds(), "seeds", 1, max_seeds);
  const PreparedSeeds disliked(backend, request.avoid(), "avoid", 0, max_seeds);
  return backend.read([&](View& view) {
    if (request.facet() == Request::WHOLE_SOUND)
      return answer(backend, view, request, options, liked, disliked);
    const FacetSpace facet =
        view.snapshot.facet(view.catalog, sound_facets.at(request.facet() - Request::TIMBRE));
    View by_facet{view.catalog, view.snapshot, facet};
    return answer(backend, by_facet, request, options, liked, disliked);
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

}  // namespace akin
